/** Turns in the server's build queue, as a KB's worker sees them. */

import type { BuildRequest } from "./protocol.ts";

export interface Turn {
  /** The task is slow, so others may start beside it. */
  overrun(): void;
  end(): void;
}

/** `onNear` is called if the turn has to be waited for, shortly before it comes. */
export type TakeTurn = (request: BuildRequest, onNear?: () => void) => Promise<Turn>;

/** How long a turn is kept for a task that follows from the last one's result. */
const HELD_MS = 50;

/** Runs short tasks one after another in a single turn, so that one thread does them all. */
export function sharingTurns(takeTurn: TakeTurn): TakeTurn {
  let last: Promise<void> = Promise.resolve();
  let held: Turn | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;
  return async (request, onNear) => {
    const { promise, resolve } = Promise.withResolvers<void>();
    const previous = last;
    last = promise;
    await previous;
    clearTimeout(timer);
    const turn = held ??= await takeTurn(request, onNear);
    function handBack(): void {
      held = undefined;
      turn.end();
    }
    return {
      overrun: turn.overrun,
      end(): void {
        timer = setTimeout(handBack, HELD_MS);
        resolve();
      },
    };
  };
}
