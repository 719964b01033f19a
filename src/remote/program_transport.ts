/** MCP over a started program's standard streams. The SDK's own transport would pass on part of our environment. */

import { type JSONRPCMessage, ReadBuffer, serializeMessage, type Transport } from "@modelcontextprotocol/client";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { setTimeout as delay } from "node:timers/promises";
import { messageOf } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { log } from "../base/log.ts";
import { Outage } from "./outage.ts";
import { type ProgramTarget, redact } from "./target.ts";

const GRACE_MS = 1_000;
const STDERR_FLUSH_MS = 250;
const KEPT_LINES = 8;
const LINE_CHARS = 300;

export class ProgramTransport implements Transport {
  onmessage?: (message: JSONRPCMessage) => void;
  onclose?: () => void;

  readonly #target: ProgramTarget;
  #running: { child: Deno.ChildProcess; input: WritableStreamDefaultWriter<Uint8Array> } | undefined;
  /** Settles when its output has ended and its standard error has been read. */
  #finished: Promise<unknown> | undefined;
  /** The end of its standard error, and then its exit status. */
  #lastLines: string[] = [];

  constructor(target: ProgramTarget) {
    this.#target = target;
  }

  // deno-lint-ignore require-await
  async start(): Promise<void> {
    const { command, args, env } = this.#target;
    let child: Deno.ChildProcess;
    try {
      const streams = { stdin: "piped", stdout: "piped", stderr: "piped" } as const;
      child = new Deno.Command(command, { args, env, clearEnv: true, ...streams }).spawn();
    } catch (error) {
      throw new Outage("its program could not be started", undefined, redact(messageOf(error), this.#target));
    }
    this.#running = { child, input: child.stdin.getWriter() };
    const errors = createInterface({ input: Readable.fromWeb(child.stderr as never) });
    errors.on("line", (line) => this.#note(line));
    const ended = new Promise((resolve) => errors.once("close", resolve)).then(() => child.status)
      .then(({ code }) => this.#note(`exited with status ${code}`));
    this.#finished = this.#read(child.stdout).catch((error) => this.#note(messageOf(error)))
      .then(() => Promise.race([ended, delay(STDERR_FLUSH_MS)]));
    this.#finished.then(() => this.close());
  }

  exited(connection: "unsent" | "lost"): Outage {
    return new Outage("it has exited", connection, this.#lastLines.join(" | "));
  }

  async send(message: JSONRPCMessage): Promise<void> {
    try {
      await this.#running!.input.write(Buffer.from(serializeMessage(message)));
    } catch {
      await Promise.race([this.#finished, delay(STDERR_FLUSH_MS)]);
      throw this.exited("unsent");
    }
  }

  /** Ends the program's input, then asks it to stop, then kills it. */
  async close(): Promise<void> {
    if (!this.#running) return;
    const { child, input } = this.#running;
    this.#running = undefined;
    this.onclose?.();
    input.close().catch(() => {});
    const timers = (["SIGTERM", "SIGKILL"] as const).map((signal, index) =>
      setTimeout(() => child.kill(signal), GRACE_MS * (index + 1))
    );
    await child.status;
    timers.forEach(clearTimeout);
  }

  async #read(output: ReadableStream<Uint8Array>): Promise<void> {
    const buffer = new ReadBuffer({ maxBufferSize: LIMITS.upstreamReplyBytes });
    for await (const chunk of output) {
      buffer.append(Buffer.from(chunk));
      while (this.#deliverLine(buffer));
    }
  }

  #deliverLine(buffer: ReadBuffer): boolean {
    try {
      const message = buffer.readMessage();
      if (message === null) return false;
      this.onmessage?.(message);
    } catch {
      this.#note("wrote a line that is not JSON-RPC");
    }
    return true;
  }

  #note(line: string): void {
    const shown = redact(line, this.#target);
    log.debug(`${this.#target.label}: ${shown}`);
    if (shown.trim()) this.#lastLines = [...this.#lastLines.slice(1 - KEPT_LINES), shown.trim().slice(0, LINE_CHARS)];
  }
}
