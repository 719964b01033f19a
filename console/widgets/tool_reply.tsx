import type { ComponentChildren, JSX } from "preact";
import { estimateTokens } from "../../src/text/budget.ts";
import { formatBytes } from "../../src/text/format.ts";
import type { Remarks, Reply } from "../core/api.ts";
import { t } from "../core/messages.ts";
import type { Load } from "../core/use_load.ts";
import { Gaps, Outcomes, TextAnswers } from "./remarks.tsx";
import { Loaded } from "./states.tsx";

interface ToolReplyProps<Data> {
  load: Load<Reply<Data>>;
  /** Show the text that an agent gets, in place of the data. */
  asText?: boolean;
  /** Another reply on the page names the same missed files. */
  withoutGaps?: boolean;
  children: (data: Data & Remarks, text: string) => ComponentChildren;
}

/** A tool's data, or its text where that is wanted or is all there is. Says when a remote KB did not answer live. */
export function ToolReply<Data>({ load, asText, withoutGaps, children }: ToolReplyProps<Data>): JSX.Element {
  return (
    <Loaded load={load}>
      {(reply) => (
        <>
          {reply.source !== "live" && !reply.data?.sources && (
            <p>
              <span class="badge warn">{t.tier(reply.source)}</span>
            </p>
          )}
          {reply.data?.sources && <Outcomes {...reply.data} />}
          {reply.data === null || asText ? <AgentText reply={reply} /> : (
            <>
              {reply.data.gaps && !withoutGaps && <Gaps {...reply.data.gaps} />}
              {hasItems(reply.data) && children(reply.data, reply.result)}
              <TextAnswers {...reply.data} />
            </>
          )}
        </>
      )}
    </Loaded>
  );
}

/** False if every KB that answered did so in text. */
function hasItems({ sources, text_answers = [] }: Remarks): boolean {
  return !sources || Object.keys(sources).length > text_answers.length;
}

function AgentText({ reply: { result, data, time_ms } }: { reply: Reply<unknown> }): JSX.Element {
  const size = formatBytes(new TextEncoder().encode(result).length);
  return (
    <div class="card">
      <small>
        {time_ms.toFixed(1)} ms · {t.cost(size, estimateTokens(result))} {data === null && `· ${t.textOnly}`}
      </small>
      <pre class="agent-text">{result}</pre>
    </div>
  );
}
