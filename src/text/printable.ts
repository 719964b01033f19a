// deno-lint-ignore no-control-regex
const CONTROL = /[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]/;
const CONTROLS = new RegExp(CONTROL, "g");

/** Escapes line breaks and terminal controls, so that a name stays one line of plain text. */
export function printable(text: string): string {
  // Replacing through a callback is several times slower, even when nothing matches.
  if (!CONTROL.test(text)) return text;
  return text.replace(CONTROLS, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
