/** What the launcher and the server worker tell each other. */

import type { GateSettings } from "../access/gate.ts";
import type { Program } from "../catalog/kb_thread.ts";
import type { RegistryEntry } from "../catalog/registry.ts";
import type { HostSettings } from "../http/host_guard.ts";
import type { McpSettings } from "../http/mcp_routes.ts";
import type { UpstreamSettings } from "../remote/server_config.ts";
import type { LogSettings } from "./logging.ts";

export interface ServerSettings extends HostSettings, McpSettings, LogSettings, GateSettings, UpstreamSettings {
  port: number;
  home: string;
  registry: string;
  /** The KBs that `--dir` names. */
  givenEntries: RegistryEntry[];
  /** The server's own files, which no KB serves. */
  ownFiles: string[];
  reloadInterval: number;
  /** 0 leaves it to the number of cores. */
  builders: number;
  /** Whether a person watches standard error. */
  showsProgress: boolean;
  program: Program;
  /** Undefined when the state folder cannot be written. */
  cacheRoot: string | undefined;
}

export type ToServer =
  | { type: "start"; settings: ServerSettings }
  | { type: "warn"; message: string }
  | { type: "reload"; reason: string }
  /** The launcher has no rights left, so the server removes the PID file for it. */
  | { type: "stop"; pidFile: string | undefined };

export type FromServer =
  | { type: "listening" }
  | { type: "started"; port: number }
  | { type: "failed"; message: string }
  | { type: "input-ended" }
  | { type: "stopped" };
