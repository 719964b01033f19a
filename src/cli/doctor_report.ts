/** Prints what `doctor` finds, one line for each check. */

import { plural } from "../text/format.ts";
import { printable } from "../text/printable.ts";

export class DoctorReport {
  #failures = 0;
  #warnings = 0;

  ok(subject: string, fact: string): void {
    this.#print("ok  ", subject, fact);
  }

  warn(subject: string, problem: string, fix?: string): void {
    this.#warnings++;
    this.#print("WARN", subject, problem, fix);
  }

  fail(subject: string, problem: string, fix?: string): void {
    this.#failures++;
    this.#print("FAIL", subject, problem, fix);
  }

  /** Returns the exit code. Warnings alone leave it 0. */
  finish(): number {
    console.log(`\n${plural(this.#failures, "failure")}, ${plural(this.#warnings, "warning")}.`);
    return this.#failures > 0 ? 1 : 0;
  }

  #print(verdict: string, subject: string, text: string, fix?: string): void {
    console.log(printable(`${verdict} ${subject}: ${text}`));
    if (fix) console.log(printable(`     Fix: ${fix}`));
  }
}
