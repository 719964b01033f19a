/** What every format's reader takes and gives. */

export interface ExtractInput {
  bytes: Uint8Array;
  /** The label that the KB's settings give for this file. A byte order mark, or the file's own declaration, wins. */
  encoding?: string;
}

export interface Extraction {
  /** With "\n" line ends, and not masked. A line from `marks.ts` opens each page or sheet. */
  markdown: string;
  /** What is missing from the text, and why. Each is a sentence without the file's path. */
  warnings: string[];
}

export type Extractor = (input: ExtractInput) => Extraction | Promise<Extraction>;

export type FailureKind = "scanned" | "encrypted" | "broken" | "unsupported" | "too large";

/** Why a file gives no text. The message reads on from "Skipped PATH: ". The same bytes always fail the same way. */
export class ExtractError extends Error {
  readonly kind: FailureKind;

  constructor(kind: FailureKind, message: string) {
    super(message);
    this.kind = kind;
  }
}

export function passwordError(): ExtractError {
  return new ExtractError("encrypted", "it is encrypted with a password. Save a copy without one.");
}
