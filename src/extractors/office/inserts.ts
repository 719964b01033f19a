/**
 * Markdown for what anydoc passes over or misreads. A token for it is written into the document's XML as a paragraph,
 * and so comes out in the right place.
 */
export class Inserts {
  readonly #byToken = new Map<string, string>();

  /** Returns the token. */
  add(markdown: string): string {
    const token = `\ue000${this.#byToken.size}\ue001`;
    this.#byToken.set(token, markdown);
    return token;
  }

  find(paragraph: string): string | undefined {
    return this.#byToken.get(paragraph);
  }
}
