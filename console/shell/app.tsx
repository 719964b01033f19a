/** Signs in, keeps the list of KBs fresh, and shows the view that the URL names. */

import type { JSX } from "preact";
import { useEffect, useErrorBoundary, useRef, useState } from "preact/hooks";
import { AskView } from "../ask/ask_view.tsx";
import { ConnectView } from "../connect/connect_view.tsx";
import { ALL_KBS, type Caller, type Kb, listKbs, whoAmI } from "../core/api.ts";
import { ApiError, UNAUTHORIZED_EVENT } from "../core/http.ts";
import { t } from "../core/messages.ts";
import { savedToken, signOut, useTheme } from "../core/preferences.ts";
import { go, hrefOf, type Route, useRoute, type View, VIEWS } from "../core/route.ts";
import { useScrollMemory } from "../core/scrolling.ts";
import { Session } from "../core/session.ts";
import { useLoad } from "../core/use_load.ts";
import { OverviewView } from "../overview/overview_view.tsx";
import { ReadView } from "../read/read_view.tsx";
import { SeeView } from "../see/see_view.tsx";
import { StatusView } from "../status/status_view.tsx";
import { Closed } from "../widgets/access.tsx";
import { Snippet } from "../widgets/snippet.tsx";
import { Empty, Failure, Loaded } from "../widgets/states.tsx";
import { Header } from "./header.tsx";
import { TokenPrompt } from "./token_prompt.tsx";
import type { ViewProps } from "./view.ts";

const VIEW_TABLE: Record<View, (props: ViewProps) => JSX.Element> = {
  ask: AskView,
  overview: OverviewView,
  read: ReadView,
  see: SeeView,
  status: StatusView,
  connect: ConnectView,
};

const TITLE_CHARS = 60;
const POLL_MS = { loading: 1_000, status: 10_000 };

export function App(): JSX.Element {
  const route = useRoute();
  const [theme, toggleTheme] = useTheme();
  const [needsToken, setNeedsToken] = useState(false);
  const [signIns, setSignIns] = useState(0);
  const session = useLoad((signal) => Promise.all([whoAmI(signal), listKbs(signal)]), [signIns]);
  const [caller, list] = needsToken ? [] : session.value ?? [];
  const hasBeenIn = useRef(false);
  hasBeenIn.current ||= caller?.authenticated === true;
  const kbs = list?.kbs ?? [];
  const kb = chosenKb(route, kbs);
  const [crash, recover] = useErrorBoundary();
  const { q, file, doc, dir, mode, kind, offset } = route.params;
  useScrollMemory(route.visit, JSON.stringify([route.view, kb, file ?? doc ?? dir ?? q, mode, kind, offset]));

  useEffect(() => {
    addEventListener(UNAUTHORIZED_EVENT, () => setNeedsToken(true));
  }, []);
  useEffect(() => {
    const isLoading = kbs.some(({ state }) => state === "loading");
    if (!caller || (!isLoading && route.view !== "status" && !session.error)) return;
    const timer = setTimeout(session.reload, isLoading ? POLL_MS.loading : POLL_MS.status);
    return () => clearTimeout(timer);
  }, [session.value, session.error, route.view, caller]);
  useEffect(() => {
    if (crash) recover();
    document.title = [
      (file ?? doc ?? dir)?.split("/").at(-1) ?? q?.slice(0, TITLE_CHARS),
      t.views[route.view],
      "ewankb",
    ].filter(Boolean).join(" · ");
  }, [route]);

  function signIn(): void {
    // The last token was revoked, and the next may be someone else's.
    if (hasBeenIn.current) go(route.view === "status" ? "status" : "ask", {});
    hasBeenIn.current = false;
    setNeedsToken(false);
    setSignIns(signIns + 1);
  }
  function content(): JSX.Element {
    if (crash) return <Failure error={crash} retry={recover} />;
    if (needsToken) return <TokenPrompt onSaved={signIn} />;
    if (session.error instanceof ApiError && session.error.code === "LOCAL_ONLY") return <Closed retry={signIn} />;
    if (!caller) return <Loaded load={session}>{() => null}</Loaded>;
    if (kbs.length === 0 && route.view !== "connect" && route.view !== "status") return <NoKbs />;
    const CurrentView = VIEW_TABLE[route.view];
    const entry = kbs.find(({ name }) => name === kb);
    return (
      <>
        {session.error && route.view === "status" && <Failure error={session.error} retry={session.reload} />}
        {route.view === "status" && list?.warnings.map((warning) => <p key={warning} class="notice">{warning}</p>)}
        {entry?.state === "loading" && route.view !== "status" && (
          <p class="notice" role="status">{t.stillLoading(Math.round(entry.progress * 100))}</p>
        )}
        <Session.Provider value={{ kbs, theme }}>
          <CurrentView
            {...{ kb, entry, kbs, caller, theme }}
            params={{ ...route.params, kb }}
            reloadKbs={session.reload}
          />
        </Session.Provider>
      </>
    );
  }
  return (
    <>
      <Header toggleTheme={toggleTheme}>{caller && <Navigation {...{ route, kb, kbs, caller }} />}</Header>
      <main tabIndex={-1}>{content()}</main>
    </>
  );
}

/** Only Ask can span every KB. A name that the server does not know is kept, so that it says so. */
function chosenKb({ view, params }: Route, kbs: Kb[]): string {
  if (params.kb && (params.kb !== ALL_KBS || view === "ask")) return params.kb;
  return (kbs.find(({ name }) => name === "default") ?? kbs[0])?.name ?? "";
}

function Navigation({ route, kb, kbs, caller }: { route: Route; kb: string; kbs: Kb[]; caller: Caller }): JSX.Element {
  // Paths and domains belong to one KB, so only the question and its options go along to another.
  const { q, mode, agent, glob, kind, filter, direction, depth, client } = route.view === "read"
    ? {} as Route["params"]
    : route.params;
  return (
    <>
      <nav>
        {VIEWS.map((view) => (
          <a key={view} href={hrefOf(view, { kb })} aria-current={view === route.view ? "page" : undefined}>
            {t.views[view]}
          </a>
        ))}
      </nav>
      {kbs.length > 0 && (
        <select
          aria-label={t.kb}
          value={kb}
          onChange={(event) =>
            go(route.view, {
              kb: event.currentTarget.value,
              mode,
              q,
              agent,
              glob,
              kind,
              filter,
              direction,
              depth,
              client,
            })}
        >
          {kbs.map(({ name, display_name }) => <option key={name} value={name}>{display_name || name}</option>)}
          {kb !== ALL_KBS && !kbs.some(({ name }) => name === kb) && <option disabled>{kb}</option>}
          {route.view === "ask" && kbs.length > 1 && <option value={ALL_KBS}>{t.allKbs}</option>}
        </select>
      )}
      {savedToken() && <button type="button" class="quiet" title={caller.name} onClick={signOut}>{t.signOut}</button>}
    </>
  );
}

function NoKbs(): JSX.Element {
  return (
    <div class="page narrow">
      <Empty>
        <h1>{t.noKbs}</h1>
        <p>{t.noKbsHelp}</p>
        <Snippet text="ewankb-server add DIR" />
      </Empty>
    </div>
  );
}
