/** The cards of an answer. */

import type { JSX } from "preact";
import type { CodeHit, CodeRelation, Passage as PassageHit } from "../../src/tools/ask/answer.ts";
import type { EndpointContract } from "../../src/tools/ask/contract.ts";
import { t } from "../core/messages.ts";
import { documentHref, flowHref, sourceHref } from "../core/route.ts";
import { phrase } from "../core/server_words.ts";
import { CodeLines } from "../text/code_lines.tsx";
import { Markdown, placeName } from "../text/markdown.tsx";
import { Marked } from "../text/marked.tsx";
import type { Marker } from "../text/marks.ts";
import { languageOfExcerpt } from "../text/syntax.ts";
import { Guessed } from "../widgets/guessed.tsx";
import { Path } from "../widgets/path.tsx";
import { KbBadge } from "../widgets/remarks.tsx";

interface HitProps<Hit> {
  hit: Hit;
  kb: string;
  q: string;
  marker: Marker;
}

/** A long passage or method scrolls inside its card, and should open where it matches. */
function revealFirstMark(card: HTMLElement | null): void {
  requestAnimationFrame(() => {
    const body = card?.querySelector(":scope > .markdown, :scope > .code");
    const mark = body?.querySelector(".chosen") ?? body?.querySelector("mark");
    if (!body || !mark) return;
    const below = mark.getBoundingClientRect().top - body.getBoundingClientRect().top;
    if (below > body.clientHeight * 0.8) body.scrollTop = below - body.clientHeight / 3;
  });
}

function lastHeading(headings: string): string {
  return headings.split(" > ").at(-1)!;
}

export function Passage({ hit, kb: asked, q, marker }: HitProps<PassageHit>): JSX.Element {
  const { kb = asked, path, title, heading, start_line: line, end_line: end } = hit;
  const name = heading ? `${title} › ${lastHeading(heading)}` : title;
  return (
    <article class="card hit" ref={revealFirstMark}>
      <header>
        <div class="row">
          <h3>
            <a href={documentHref(kb, path, { line, end, q })}>
              <Marked text={name} ranges={marker(name)} />
            </a>
          </h3>
          <KbBadge kb={hit.kb} />
          {[hit.domain, hit.type, placeName(hit)].map((label) =>
            label && <span key={label} class="badge">{label}</span>
          )}
        </div>
        <Path path={path} line={line} />
      </header>
      <Markdown text={hit.text.replace(/^#{1,6} .*\n/, "")} origin={{ kb, path }} marker={marker} />
      {hit.stale_mentions.map(({ mention, suggestions }) => (
        <footer key={mention} class="stale">
          {t.staleMention} <code>{mention}</code> {suggestions.length > 0 && (
            <p>
              {t.perhaps} <code>{suggestions.join(", ")}</code>
            </p>
          )}
        </footer>
      ))}
      {hit.other_sections.length > 0 && (
        <footer class="row">
          {t.alsoSee}
          {hit.other_sections.map(({ heading, start_line: line, end_line: end }) => (
            <a key={line} href={documentHref(kb, path, { line, end, q })}>{lastHeading(heading) || title}</a>
          ))}
        </footer>
      )}
    </article>
  );
}

export function Excerpt({ hit, kb: asked, q, marker }: HitProps<CodeHit>): JSX.Element {
  const { kb = asked, path, symbol, text, focus, start_line: line, end_line: end } = hit;
  return (
    <article class="card hit" ref={revealFirstMark}>
      <header>
        <div class="row">
          <h3 class="symbol">
            <a href={sourceHref(kb, path, focus ? { line: focus.line } : { line, end, q })}>
              {symbol || path.split("/").at(-1)}
            </a>
          </h3>
          <KbBadge kb={hit.kb} />
          {hit.kind !== "window" && <a class="push" href={flowHref(kb, symbol, hit)}>{t.seeModes.flow}</a>}
        </div>
        <Path path={path} line={focus?.line ?? line} />
        {focus && <small>{phrase(focus.reason)}</small>}
      </header>
      <CodeLines
        chosen={focus && [focus.line, focus.line]}
        text={text}
        language={languageOfExcerpt(path, text)}
        firstLine={line}
        marker={marker}
        lineHref={(line) => sourceHref(kb, path, { line, q })}
      />
      {hit.last_line > end && <footer>{t.restOfSymbol(hit.last_line)}</footer>}
      {hit.reached_from.length > 0 && (
        <footer>
          {hit.reached_from.map((way, index) => (
            <p key={index}>
              {t.reachedFrom} <code>{way.join(" → ")}</code>
            </p>
          ))}
        </footer>
      )}
    </article>
  );
}

export function Relations({ kb, relations }: { kb: string; relations: CodeRelation[] }): JSX.Element {
  return (
    <section class="card">
      <h2>{t.relations}</h2>
      <ul class="plain relations">
        {relations.map(({ from, to, relation, certainty, kb: own = kb }, index) => (
          <li key={index}>
            <a href={flowHref(own, from)}>
              <code>{from}</code>
            </a>{" "}
            <small>{t.relation(relation)} →</small>{" "}
            <a href={flowHref(own, to)}>
              <code>{to}</code>
            </a>{" "}
            {certainty === "guessed" && <Guessed />}
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Contract({ kb: asked, endpoint }: { kb: string; endpoint: EndpointContract }): JSX.Element {
  const { kb = asked, method, name, symbol, signature, path, line, guards } = endpoint;
  return (
    <section class="card contract">
      <div class="row">
        <h2 class="symbol">{method} {name}</h2>
        <KbBadge kb={endpoint.kb} />
        <a href={sourceHref(kb, path, { line })}>{symbol}</a>
        <a class="push" href={flowHref(kb, symbol, endpoint)}>{t.seeModes.flow}</a>
      </div>
      <code>{signature}</code>
      {guards.length > 0 && (
        <p>
          {t.contract.guards} <code>{guards.join(" ")}</code>
        </p>
      )}
      {(["request", "response"] as const).flatMap((side) =>
        endpoint[side].map((shape, index) => (
          <details key={`${side} ${index}`} open={index === 0} class="scrolls">
            <summary>
              {t.contract[side]} <a href={sourceHref(kb, shape.path, { line: shape.line })}>{shape.name}</a>
            </summary>
            <table class="report">
              <tbody>
                {shape.fields.map(({ name, declaration, summary, constraints }) => (
                  <tr key={name}>
                    <td>
                      <code>{declaration}</code>
                    </td>
                    <td>{summary}</td>
                    <td>
                      <code>{constraints.join(" ")}</code>
                    </td>
                  </tr>
                ))}
              </tbody>
            </table>
          </details>
        ))
      )}
    </section>
  );
}
