export interface Latency {
  median: number;
  p95: number;
  count: number;
}

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))] ?? NaN;
}

export function summarise(times: number[]): Latency {
  return { median: percentile(times, 0.5), p95: percentile(times, 0.95), count: times.length };
}

export async function elapsed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

export type Ask<Question> = (question: Question) => Promise<unknown>;

const QUESTIONS_IN_A_TURN = 50;

/**
 * Asks each rival each question once, one at a time. They take turns, so that a slow spell of the machine falls on
 * all. A fifth more, taken from the end of the list, warms the code up untimed.
 */
export async function timeRivals<Question>(
  questions: Question[],
  count: number,
  rivals: Map<string, Ask<Question>>,
): Promise<Map<string, Latency>> {
  const timed = questions.slice(0, Math.min(count, Math.floor(questions.length / 1.2)));
  for (const ask of rivals.values()) {
    for (const question of questions.slice(questions.length - Math.floor(timed.length / 5))) await ask(question);
  }
  const times = new Map(rivals.keys().map((name) => [name, [] as number[]]));
  for (let turn = 0; turn < timed.length; turn += QUESTIONS_IN_A_TURN) {
    for (const [name, ask] of rivals) {
      for (const question of timed.slice(turn, turn + QUESTIONS_IN_A_TURN)) {
        times.get(name)!.push(await elapsed(() => ask(question)));
      }
    }
  }
  return new Map(times.entries().map(([name, each]) => [name, summarise(each)]));
}

export async function timeEach<Question>(questions: Question[], count: number, ask: Ask<Question>): Promise<Latency> {
  return (await timeRivals(questions, count, new Map([["", ask]]))).get("")!;
}

/** A process's memory: resident now, resident at its peak, or reserved. Linux only; NaN elsewhere. */
export function memoryMb(pid: number, field: "VmRSS" | "VmHWM" | "VmData" = "VmRSS"): number {
  if (Deno.build.os !== "linux") return NaN;
  return Number(new RegExp(`${field}:\\s*(\\d+)`).exec(Deno.readTextFileSync(`/proc/${pid}/status`))?.[1]) / 1024;
}
