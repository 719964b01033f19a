/** Asks an OpenAI-compatible chat endpoint for the words that code may use for a question. */

import { messageOf } from "../base/errors.ts";
import { log } from "../base/log.ts";
import { boundedReply } from "./bounded_reply.ts";
import { Breaker } from "./breaker.ts";
import { HttpFailure } from "./http_failure.ts";
import { networkFailure } from "./network_failure.ts";
import type { RewriterConfig } from "./rewriter_config.ts";

const CACHED_QUESTIONS = 1_000;
/** Longer text is a log or a stack trace, which has the code's own words and may hold private data. */
const LONGEST_QUESTION = 500;
const DESCRIPTION_CHARS = 500;
const REPLY_BYTES = 256 * 1024;
const MOST_KEYWORDS = 16;
const KEYWORD = /^[\p{L}_][\p{L}\p{N}_.-]{1,39}$/u;

const INSTRUCTIONS = "You help search the source code and documents of a software system. Given a question, guess 6 " +
  "to 12 words that the relevant code or documents are likely to contain: English words of class, method, table and " +
  "field names, and Chinese business terms. Do not answer the question. Reply with the words alone, on one line, " +
  "separated by commas.";

export class Rewriter {
  readonly #config: RewriterConfig;
  readonly #breaker = new Breaker();
  /** The least recently used first. Callers with the same question share one request. */
  readonly #answers = new Map<string, Promise<string>>();
  #isFailing = false;

  constructor(config: RewriterConfig) {
    this.#config = config;
  }

  /** Separated by spaces. Never throws: on any failure there are none. */
  keywordsFor(question: string, description: string): Promise<string> {
    if (question.trim() === "" || question.length > LONGEST_QUESTION) return Promise.resolve("");
    const system = description.trim().slice(0, DESCRIPTION_CHARS).toWellFormed();
    const prompt = `${system && `System: ${system}\n`}Question: ${question.trim()}`;
    let answer = this.#answers.get(prompt);
    if (!answer && this.#isPaused()) return Promise.resolve("");
    answer ??= this.#ask(prompt).catch((error) => {
      this.#answers.delete(prompt);
      this.#failed(error);
      return "";
    });
    this.#answers.delete(prompt);
    this.#answers.set(prompt, answer);
    if (this.#answers.size > CACHED_QUESTIONS) this.#answers.delete(this.#answers.keys().next().value!);
    return answer;
  }

  #isPaused(): boolean {
    if (this.#breaker.probeIsDue()) this.#breaker.connected();
    return this.#breaker.cause !== undefined;
  }

  async #ask(prompt: string): Promise<string> {
    const { target, model, timeoutSeconds } = this.#config;
    const messages = [{ role: "system", content: INSTRUCTIONS }, { role: "user", content: prompt }];
    const response = await fetch(target.url, {
      method: "POST",
      headers: { ...target.headers, "content-type": "application/json" },
      // Reasoning models refuse `temperature` and `max_tokens`, and older servers the latter's successor.
      body: JSON.stringify({ model, messages, stream: false }),
      redirect: "manual",
      signal: AbortSignal.timeout(timeoutSeconds * 1000),
    });
    if (!response.ok) throw await HttpFailure.read(response, target);
    const content: unknown = (await boundedReply(response, () => {}, REPLY_BYTES).json())?.choices?.[0]?.message
      ?.content;
    if (typeof content !== "string") throw new SyntaxError();
    this.#breaker.answered();
    if (this.#isFailing) log.info(`The rewriter at ${target.label} answers again`);
    this.#isFailing = false;
    return keywordsIn(content);
  }

  #failed(error: unknown): void {
    const { target, timeoutSeconds } = this.#config;
    const cause = error instanceof DOMException
      ? `it did not answer within ${timeoutSeconds} s`
      : error instanceof SyntaxError
      ? "its reply is not a chat completion"
      : messageOf(error instanceof TypeError ? networkFailure(error) : error);
    this.#breaker.failed(cause);
    if (!this.#isFailing) {
      log.warn(`The rewriter at ${target.label} failed, so questions are searched as asked: ${cause}`);
    }
    this.#isFailing = true;
  }
}

/** Models also think aloud, and wrap their list in a heading, bullets, JSON or a code fence. */
function keywordsIn(content: string): string {
  const answer = content.split("</think>").at(-1)!.split("<think>")[0]!.replace(/```\w*/g, "");
  const list = answer.slice(answer.search(/[:：]/) + 1);
  const words = (/\p{L}/u.test(list) ? list : answer).split(/[^\p{L}\p{N}_.-]+/u).filter((word) => KEYWORD.test(word));
  return [...new Set(words.map((word) => word.replace(/\.+$/, "")))].slice(0, MOST_KEYWORDS).join(" ");
}
