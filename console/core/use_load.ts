import { useEffect, useState } from "preact/hooks";

export interface Load<Value> {
  value?: Value;
  error?: Error;
  /** Loads again, and keeps showing the value meanwhile. */
  reload(): void;
}

/**
 * Runs `load` whenever `inputs` change. An answer to earlier inputs is cancelled, and never shown. A change of
 * `refinements` loads again too, but the value stays until the new one comes.
 */
export function useLoad<Value>(
  load: (signal: AbortSignal) => Promise<Value>,
  inputs: unknown[],
  refinements: unknown[] = [],
): Load<Value> {
  const key = JSON.stringify(inputs);
  const [attempt, setAttempt] = useState(0);
  const [outcome, setOutcome] = useState<{ key: string; value?: Value; error?: Error }>();
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    load(signal).then(
      (value) => signal.aborted || setOutcome({ key, value }),
      (error) => signal.aborted || setOutcome((last) => ({ ...last?.key === key && last, key, error })),
    );
    return () => controller.abort();
  }, [key, attempt, JSON.stringify(refinements)]);
  function reload(): void {
    setOutcome((last) => last?.value ? last : undefined);
    setAttempt((count) => count + 1);
  }
  return { ...outcome?.key === key && outcome, reload };
}
