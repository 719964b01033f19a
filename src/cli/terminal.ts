import { printable } from "../text/printable.ts";
import { environment } from "./settings.ts";

/** Keeps line breaks and tabs, and escapes every other control, so that a file's text cannot drive the terminal. */
export function terminalText(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(/[^\n\t]+/g, printable);
}

/** Whether standard error is a terminal that can redraw a line. */
export function canShowProgress(): boolean {
  return Deno.stderr.isTerminal() && environment("TERM") !== "dumb";
}
