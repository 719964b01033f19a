/** What a symbol or a name in the source is, and who uses it. */

import type { ComponentChildren, JSX } from "preact";
import type { SymbolView } from "../../src/tools/symbol_view.ts";
import { definition, trace } from "../core/api.ts";
import { ApiError } from "../core/http.ts";
import { t } from "../core/messages.ts";
import {
  amend,
  flowHref,
  graphHref,
  hrefOf,
  type Place,
  placeOf,
  type Route,
  searchHref,
  sourceHref,
  usesHref,
} from "../core/route.ts";
import { useLoad } from "../core/use_load.ts";
import { colouredLines } from "../text/syntax.ts";
import { Guessed } from "../widgets/guessed.tsx";
import { Path } from "../widgets/path.tsx";
import { SymbolName } from "../widgets/symbol_name.tsx";
import { ToolReply } from "../widgets/tool_reply.tsx";
import { Uses } from "../widgets/uses.tsx";
import { namesIn } from "./names.ts";

const MOST_NAMES = 30;
const CALLS_NOTHING = /^(field|column|table|constant)$/;

export function Card({ children }: { children: ComponentChildren }): JSX.Element {
  const close = (): void => amend({ closed: 1 });
  return (
    <aside class="side card" onKeyDown={({ key }) => key === "Escape" && close()}>
      <button type="button" class="quiet close" aria-label={t.close} onClick={close}>✕</button>
      {children}
    </aside>
  );
}

export function SymbolCard({ kb, symbol }: { kb: string; symbol: SymbolView }): JSX.Element {
  // A line may declare several symbols, such as a table and its columns.
  const target = symbol.kind === "table" ? symbol.symbol : placeOf(symbol);
  return (
    <>
      <h3>
        <SymbolName symbol={symbol.symbol} />
      </h3>
      {symbol.summary && <p class="muted">{symbol.summary}</p>}
      {symbol.routes.map((route) => (
        <p key={route}>
          <a href={hrefOf("ask", { kb, q: route })}>
            <code>{route}</code>
          </a>
        </p>
      ))}
      <p class="row">
        <a href={sourceHref(kb, symbol.path, { line: symbol.line })}>{t.definition}</a>
        <a href={flowHref(kb, symbol.symbol, symbol)}>{t.seeModes.flow}</a>
        <a href={graphHref(kb, symbol.symbol)}>{t.seeModes.graph}</a>
      </p>
      <Path path={symbol.path} line={symbol.line} />
      <Uses kb={kb} target={target} />
      {!CALLS_NOTHING.test(symbol.kind) && <Uses kb={kb} target={target} direction="callees" />}
    </>
  );
}

export function NameCard({ kb, name, place }: { kb: string; name: string; place: Place }): JSX.Element {
  const request = { kb, name, ...place };
  const load = useLoad((signal) => definition(request, signal), [request]);
  // A KB on another server can be asked only by name.
  if (load.error instanceof ApiError && load.error.code === "NOT_SUPPORTED") {
    return (
      <>
        <h3>
          {name} <Guessed />
        </h3>
        <Uses kb={kb} target={name} />
      </>
    );
  }
  return (
    <ToolReply load={load} withoutGaps={load.value?.data?.certainty === "resolved"}>
      {({ certainty, symbols, total, setting }) =>
        certainty === "resolved" && total === 1 ? <SymbolCard kb={kb} symbol={symbols[0]!} /> : (
          <>
            <h3>{setting ?? name}</h3>
            <p class="row">
              <a href={searchHref(kb, name)}>{t.searchText}</a>
              <a href={usesHref(kb, setting ?? name)}>{t.seeModes.uses}</a>
            </p>
            {total > 0 && (
              <h2>
                {t.namesakes} <Guessed />
              </h2>
            )}
            <ul class="tree">
              {symbols.map(({ id, symbol, path, line, summary }) => (
                <li key={id}>
                  <a class="wraps" href={sourceHref(kb, path, { line })} title={summary}>
                    <SymbolName symbol={symbol} />
                    <Path path={path} line={line} />
                  </a>
                </li>
              ))}
              {total > symbols.length && <li class="muted">{t.andMore(total - symbols.length)}</li>}
            </ul>
            {total === 0
              ? <KeyUses kb={kb} name={setting ?? name} />
              : symbols.every(({ kind }) => kind === "table") && <Uses kb={kb} target={name} />}
          </>
        )}
    </ToolReply>
  );
}

/** A name that no symbol has may be a setting, a URL, a topic or another key. */
function KeyUses({ kb, name }: { kb: string; name: string }): JSX.Element {
  const load = useLoad((signal) => trace({ kb, target: name, max_results: 1 }, signal), [kb, name]);
  return (
    <ToolReply load={load} withoutGaps>
      {({ meanings, targets: [target] }) =>
        meanings !== 1 ? <p class="muted">{t.noDefinition}</p> : (
          <>
            <p>
              <span class="badge">{t.kind(target!.kind)}</span> {target!.symbol} {target!.summary}
            </p>
            {target!.path && (
              <a href={sourceHref(kb, target!.path, { line: target!.line })}>
                <Path {...target!} />
              </a>
            )}
            <Uses kb={kb} target={name} />
          </>
        )}
    </ToolReply>
  );
}

/** What a click on a name does, for the keyboard. */
export function NamesOnLine(
  { text, language, params }: { text: string; language: string; params: Route["params"] },
): JSX.Element {
  const runs = colouredLines(text, language)[0]!.filter(({ style }) => !/keyword|literal|comment/.test(style));
  const names = namesIn(runs.map(({ text }) => text).join(" ")).slice(0, MOST_NAMES);
  return (
    <>
      {names.length > 0 && <h2>{t.namesOnLine}</h2>}
      <p class="row">
        {names.map((name) => <a key={name} class="badge" href={hrefOf("read", { ...params, name })}>{name}</a>)}
      </p>
    </>
  );
}
