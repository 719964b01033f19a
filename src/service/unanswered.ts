const KEPT = 200;
const TEXT_CHARS = 300;

export interface UnansweredQuestion {
  time: string;
  kb: string;
  tool: string;
  text: string;
  count: number;
}

function clipped(question: string): string {
  return question.slice(0, TEXT_CHARS).toWellFormed();
}

/** The latest questions that found nothing, in memory only. They show what to document next. */
export class Unanswered {
  readonly #questions = new Map<string, UnansweredQuestion>();

  record(kb: string, tool: string, question: string): void {
    const text = clipped(question);
    const key = JSON.stringify([kb, text]);
    const count = (this.#questions.get(key)?.count ?? 0) + 1;
    this.#questions.delete(key);
    this.#questions.set(key, { time: new Date().toISOString(), kb, tool, text, count });
    if (this.#questions.size > KEPT) this.#questions.delete(this.#questions.keys().next().value!);
  }

  /** For a question that the tool which missed it has now answered. */
  forget(kb: string, tool: string, question: string): void {
    const key = JSON.stringify([kb, clipped(question)]);
    if (this.#questions.get(key)?.tool === tool) this.#questions.delete(key);
  }

  newestFirst(): UnansweredQuestion[] {
    return [...this.#questions.values()].reverse();
  }
}
