/** The messages between the server and a KB's worker. */

import type { ErrorCode } from "../base/errors.ts";
import type { GapCause } from "../files/gaps.ts";
import type { KbSettings } from "../files/kb_files.ts";
import type { RepositoryState } from "../files/tracker.ts";
import type { CacheLocation } from "./snapshot_cache.ts";

export interface KbReport {
  state: "loading" | "ready" | "failed";
  /** From 0 to 1, for the first load or a running rebuild. */
  progress: number;
  /** When an index last changed, in milliseconds since the epoch. */
  loadedAt: number | undefined;
  projectName: string;
  graph: { loaded: boolean; nodes: number; edges: number };
  documents: { loaded: boolean; count: number };
  domains: string[];
  sourceFiles: number;
  sourceBytes: number;
  symbols: number;
  repos?: RepositoryState[];
  /** The last reload failed, and earlier content is served. The first warning says why. */
  isOutdated?: boolean;
  /** How many files each cause keeps out of the indexes. The warnings name them. */
  gapCounts?: Partial<Record<GapCause, number>>;
  warnings: string[];
}

export function emptyReport(state: KbReport["state"], warnings: string[] = []): KbReport {
  return {
    state,
    progress: 0,
    loadedAt: undefined,
    projectName: "",
    graph: { loaded: false, nodes: 0, edges: 0 },
    documents: { loaded: false, count: 0 },
    domains: [],
    sourceFiles: 0,
    sourceBytes: 0,
    symbols: 0,
    warnings,
  };
}

export interface WorkerCall {
  tool: string;
  args: Record<string, unknown>;
  /** Most MCP callers read only the text, and copying the data between threads takes time. */
  wantData: boolean;
}

export interface WorkerReply {
  text: string;
  data: unknown;
  foundNothing: boolean;
}

export interface BuildRequest {
  /** Lower goes first. */
  priority: number;
  /** An older index is serving meanwhile, so queries matter more than this build. */
  rebuild: boolean;
  /** A few files were saved, and more may follow. */
  isEdit?: boolean;
}

export type ToWorker =
  | { type: "start"; settings: KbSettings; cache: CacheLocation | undefined; watch: boolean }
  | { type: "sync"; id: number; thorough: boolean }
  | { type: "call"; id: number; call: WorkerCall }
  | { type: "cancel"; id: number }
  | { type: "build-near"; id: number }
  | { type: "build-granted"; id: number }
  | { type: "ping" }
  | { type: "close" };

export type FromWorker =
  | { type: "listening"; inbox: MessagePort }
  | { type: "report"; report: KbReport }
  | { type: "done"; id: number; reply?: WorkerReply }
  | { type: "failed"; id: number; code: ErrorCode; message: string }
  | { type: "progress"; id: number; share: number; message: string }
  | { type: "build-wanted"; id: number; request: BuildRequest }
  | { type: "build-overrun"; id: number }
  | { type: "build-ended"; id: number }
  | { type: "pong" };
