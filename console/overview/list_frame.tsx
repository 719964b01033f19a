import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../core/messages.ts";
import { amend, type Route } from "../core/route.ts";
import { useShortcut } from "../core/use_shortcut.ts";
import { MoreButton } from "../widgets/controls.tsx";
import { Empty } from "../widgets/states.tsx";

const PAGE = 100;
const TYPING_PAUSE_MS = 200;

export function shownCount(params: Route["params"]): number {
  return Math.max(Number(params.shown) || 0, PAGE);
}

/** Filters as the reader types. The words go to the URL. */
export function FilterBox({ value = "" }: { value: string | undefined }): JSX.Element {
  const box = useRef<HTMLInputElement>(null);
  const [draft, setDraft] = useState<string>();
  useShortcut("/", box);
  useEffect(() => {
    if (draft === undefined) return;
    const timer = setTimeout(() => {
      amend({ filter: draft, shown: undefined });
      setDraft(undefined);
    }, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft]);
  return (
    <input
      ref={box}
      class="filter"
      type="search"
      value={draft ?? value}
      placeholder={t.filter}
      aria-label={t.filter}
      onInput={(event) => setDraft(event.currentTarget.value)}
    />
  );
}

/** The first rows of a list of `total`, and the way to more. */
export function Rows(
  { total, isFiltered, children }: { total: number; isFiltered: boolean; children: ComponentChildren[] },
): JSX.Element {
  if (total === 0) return <Empty>{isFiltered ? t.noneFiltered : t.noItems}</Empty>;
  return (
    <section class="card">
      <p class="muted" role="status">{t.shownOf(children.length, total)}</p>
      <ul class="plain items">{children}</ul>
      {total > children.length && <MoreButton onClick={() => amend({ shown: children.length * 2 })} />}
    </section>
  );
}
