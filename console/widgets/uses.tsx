/** Lists what uses a symbol or a key, or what it uses. Data has its writers apart from its readers. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Unlinked } from "../../src/code/tracing/unlinked.ts";
import type { Trace, TraceStep } from "../../src/tools/trace/reply.ts";
import { allPages, trace } from "../core/api.ts";
import { t } from "../core/messages.ts";
import { sourceHref } from "../core/route.ts";
import { useLoad } from "../core/use_load.ts";
import { Guessed } from "./guessed.tsx";
import { Path } from "./path.tsx";
import { SymbolName } from "./symbol_name.tsx";
import { ToolReply } from "./tool_reply.tsx";

const FIRST_SHOWN = 50;

interface UsesProps {
  kb: string;
  target: string;
  direction?: Trace["direction"];
}

export function Uses({ kb, target, direction = "callers" }: UsesProps): JSX.Element {
  const request = { kb, target, direction };
  const load = useLoad((signal) => allPages(trace, "steps", request, signal), [request]);
  return (
    <ToolReply load={load} withoutGaps={direction === "callees"}>
      {(data) => <UseLists kb={kb} trace={data} />}
    </ToolReply>
  );
}

export function UseLists({ kb, trace }: { kb: string; trace: Trace }): JSX.Element {
  const { direction, steps, targets } = trace;
  const titleOf = ({ access }: TraceStep): string =>
    direction === "callees" ? t.callees : t.users[access ?? (targets[0]?.kind === "config" ? "reads" : "other")];
  const titles = steps.length > 0
    ? [...new Set(steps.map(titleOf))]
    : [direction === "callees" ? t.callees : t.users.other];
  return (
    <>
      {titles.map((title) => (
        <Steps
          key={title}
          {...{ kb, title, direction }}
          steps={steps.filter((step) => titleOf(step) === title)}
        />
      ))}
      <TraceNotes kb={kb} trace={trace} />
    </>
  );
}

function Steps(
  { kb, title, direction, steps }: { kb: string; title: string; direction: Trace["direction"]; steps: TraceStep[] },
): JSX.Element {
  const [shown, setShown] = useState(FIRST_SHOWN);
  return (
    <section class="uses" aria-label={title}>
      <h2>
        {title} <small>{steps.length}</small>
      </h2>
      <ul class="tree">
        {steps.slice(0, shown).map((step) => {
          const line = direction === "callers" ? step.call_line : step.line;
          return (
            <li key={step.id}>
              <a
                class="wraps"
                href={sourceHref(kb, step.path, { line })}
                title={`${step.path}\n${step.summary}`.trim()}
              >
                <SymbolName symbol={step.symbol} /> {step.kind === "statement" && <span class="badge">SQL</span>}{" "}
                {step.certainty === "guessed" && <Guessed />}
                <Path path={step.path} line={line} />
                {direction === "callers" && <code>{step.text}</code>}
              </a>
              {step.more_lines?.map(({ line, text }) => (
                <a key={line} class="wraps" href={sourceHref(kb, step.path, { line })}>
                  <code>{line}: {text}</code>
                </a>
              ))}
            </li>
          );
        })}
        {steps.length === 0 && <li class="muted">{t.noneFound}</li>}
      </ul>
      {steps.length > shown && (
        <button type="button" class="quiet" onClick={() => setShown(Infinity)}>
          {t.andMore(steps.length - shown)}
        </button>
      )}
    </section>
  );
}

/** Whatever keeps a trace from being the whole truth. */
export function TraceNotes({ kb, trace }: { kb: string; trace: Trace }): JSX.Element {
  const { whole_rows: rows, left_out_in_tests: inTests, total_is_exact: isExact, unlinked } = trace;
  const notes = [
    rows && rows.writers > 0 && t.wholeRows(rows.writers, rows.table),
    inTests > 0 && t.inTests(inTests),
    !isExact && t.listCut,
  ];
  return (
    <>
      {notes.map((note) => note && <p key={note} class="muted">{note}</p>)}
      {unlinked && <UnlinkedLines kb={kb} unlinked={unlinked} />}
    </>
  );
}

export function UnlinkedLines({ kb, unlinked }: { kb: string; unlinked: Unlinked }): JSX.Element | null {
  const { total, total_is_exact, matches } = unlinked;
  return total === 0 ? null : (
    <details class="uses">
      <summary>{t.unlinked(`${total}${total_is_exact ? "" : "+"}`)}</summary>
      <ul class="tree">
        {matches.map(({ path, line, text }) => (
          <li key={`${path}:${line}`}>
            <a class="wraps" href={sourceHref(kb, path, { line })}>
              <Path path={path} line={line} />
              <code>{text}</code>
            </a>
          </li>
        ))}
        {total > matches.length && <li class="muted">{t.andMore(total - matches.length)}</li>}
      </ul>
    </details>
  );
}
