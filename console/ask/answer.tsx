/** The answer to a question: how good the evidence is, then passages and code side by side. */

import type { ComponentChildren, JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { Answer as AnswerData } from "../../src/tools/ask/answer.ts";
import { ALL_KBS, ask } from "../core/api.ts";
import { t } from "../core/messages.ts";
import { amend, graphHref, hrefOf } from "../core/route.ts";
import { phrase } from "../core/server_words.ts";
import { useLoad } from "../core/use_load.ts";
import type { ViewProps } from "../shell/view.ts";
import { questionMarker } from "../text/marks.ts";
import { MoreButton } from "../widgets/controls.tsx";
import { Empty } from "../widgets/states.tsx";
import { ToolReply } from "../widgets/tool_reply.tsx";
import { Contract, Excerpt, Passage, Relations } from "./hits.tsx";

/** The tool's default, so that the agent's text is what an agent gets. */
const FIRST_RESULTS = 8;
const MORE_RESULTS = 30;
/** A longer text is a stack trace or a log, whose words would mark every line and fill every link. */
const LONGEST_MARKED = 200;

type Props = Pick<ViewProps, "kb" | "params">;

export function Answer({ kb, params }: Props): JSX.Element {
  const request = { kb, text: params.q, domain: params.domain };
  const max_results = params.more ? MORE_RESULTS : FIRST_RESULTS;
  const load = useLoad((signal) => ask({ ...request, max_results }, signal), [request], [max_results]);
  return (
    <ToolReply load={load} asText={Boolean(params.agent)}>
      {(answer, text) =>
        answer.known_domains
          ? (
            <Empty>
              {t.unknownDomain(params.domain!)}
              <p class="row centred">
                {["", ...answer.known_domains].map((domain) => (
                  <a key={domain} class="button" href={hrefOf("ask", { ...params, domain })}>
                    {domain || t.allDomains}
                  </a>
                ))}
              </p>
            </Empty>
          )
          : (
            <>
              <Verdict answer={answer} text={text} />
              {answer.notes.map((note) => <p key={note} class="notice">{phrase(note)}</p>)}
              {answer.endpoints?.map((endpoint, index) => <Contract key={index} kb={kb} endpoint={endpoint} />)}
              <Evidence {...{ kb, params, answer }} />
            </>
          )}
    </ToolReply>
  );
}

/** Says what the agent's text opens with, when that is a doubt, and quotes it. */
function Verdict({ answer, text }: { answer: AnswerData; text: string }): JSX.Element | null {
  // A remote KB on an earlier release gives no missing words.
  const { evidence, missing_words: missing = [] } = answer;
  if (evidence.code === "strong" && missing.length === 0) return null;
  // Beside the text of a Python server, the reply starts with a line that names the KBs.
  const sentence = text.split("\n", 2).find((line) => !line.startsWith("From "));
  return (
    <div class="notice verdict" role="status">
      <b>{missing.length > 0 && t.missingWords(missing)} {t.verdict[findingOf(evidence)]}</b>
      <p class="detail">{t.agentText}: {sentence}</p>
    </div>
  );
}

function findingOf({ code, documents }: AnswerData["evidence"]): keyof typeof t.verdict {
  if (code === "strong") return "rest";
  if (documents === "strong") return code === "none" ? "noCode" : "weakCode";
  return code === "none" && documents === "none" ? "none" : "weak";
}

function Evidence(
  { kb, params, answer: { documents, code, relations, evidence } }: Props & { answer: AnswerData },
): JSX.Element {
  const q = params.q!.length > LONGEST_MARKED ? "" : params.q!;
  const shared = { kb, q, marker: useMemo(() => questionMarker(q), [q]) };
  const isGood = ({ is_relevant }: { is_relevant: boolean }): boolean => evidence.documents === "strong" && is_relevant;
  const [good, poor] = [documents.filter(isGood), documents.filter((hit) => !isGood(hit))];
  const passages = (hits: typeof documents): JSX.Element[] =>
    hits.map((hit) => <Passage key={`${hit.kb} ${hit.path}`} hit={hit} {...shared} />);
  const excerpts = (
    <>
      {code.map((hit, index) => <Excerpt key={index} hit={hit} {...shared} />)}
      {relations.length > 0 && <Relations kb={kb} relations={relations} />}
    </>
  );
  const codeColumn = useRef<HTMLElement>(null);
  const isCodeGood = evidence.code === "strong";
  const hasMore = (isCodeGood && code.length >= FIRST_RESULTS) || good.length >= FIRST_RESULTS;
  return (
    <>
      <div class={isCodeGood && good.length === 0 ? "columns code-first" : "columns"}>
        <section class="stack" aria-label={t.documents}>
          <div class="row">
            <h2>
              {t.documents} <small>{documents.length}</small>
            </h2>
            {good.length > 0 && isCodeGood && (
              <button
                type="button"
                class="push to-code"
                onClick={() => codeColumn.current!.scrollIntoView()}
              >
                {t.code} {code.length} ↓
              </button>
            )}
          </div>
          {passages(good)}
          <Folded name="weak_docs" params={params} count={poor.length}>{passages(poor)}</Folded>
          {documents.length === 0 && <Empty>{t.noDocuments}</Empty>}
        </section>
        <section class="stack" aria-label={t.code} ref={codeColumn}>
          <div class="row">
            <h2>
              {t.code} <small>{code.length}</small>
            </h2>
            {kb !== ALL_KBS && isCodeGood && q && <a class="push" href={graphHref(kb, q)}>{t.seeModes.graph}</a>}
          </div>
          {isCodeGood ? excerpts : <Folded name="weak_code" params={params} count={code.length}>{excerpts}</Folded>}
          {code.length === 0 && <Empty>{t.noCode}</Empty>}
        </section>
      </div>
      {!params.more && hasMore && <MoreButton label={t.moreResults} onClick={() => amend({ more: 1 })} />}
    </>
  );
}

/** Whether it is open is in the URL, under `name`, so that Back finds it as it was. */
function Folded(
  { name, params, count, children }: {
    name: string;
    params: Props["params"];
    count: number;
    children: ComponentChildren;
  },
): JSX.Element | null {
  const isOpen = Boolean(params[name]);
  return count === 0 ? null : (
    <>
      <button
        type="button"
        class="fold"
        aria-expanded={isOpen}
        onClick={() => amend({ [name]: isOpen ? undefined : 1 })}
      >
        {t.weakResults(count)}
      </button>
      {isOpen && children}
    </>
  );
}
