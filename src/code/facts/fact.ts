/** What a symbol provides or consumes, in terms that no longer depend on its language or framework. */

import type { Declared } from "../resolving/program.ts";
import type { Certainty } from "../structure/columns.ts";

export const CHANNEL_NAMES = [
  /**
   * Provides a route, and consumes a request. A route's key is its whole path, with `{name}` for one part,
   * `{name?}` for an optional one and `{*name}` for the rest. A request's key is its URL, with `{}` where unknown.
   */
  "http",
  /** Provides or calls a remote method. The key is "Service.method". */
  "rpc",
  /** A listener provides a topic, queue, event or task, and a sender consumes it. */
  "message",
  /** DDL and entities provide "table" and "table.column". Statements and ORM calls consume both, with `access`. */
  "table",
  /** A settings file provides a key, with its value as `detail`. Code consumes a key, or a whole section. */
  "config",
  /** A translation file provides a key, with its wording as `detail`. Code and templates consume it. */
  "text",
  /** Provides a job. The key is its name, and `detail` its timing. */
  "schedule",
  /** Provides code that a framework runs by itself, such as an aspect, a start-up hook or a command. */
  "hook",
  /** Provides a page. The key is its path in the browser, and `detail` its title. */
  "page",
] as const;

export type ChannelName = typeof CHANNEL_NAMES[number];
export type Role = "provides" | "consumes";
export type Access = "reads" | "writes";

/** What a framework says. */
export interface Claim {
  key: string;
  /** The handler, listener or entity; or the symbol that holds the request, the statement or the read. */
  symbol: Declared;
  /** In the file of `symbol`. By default, the line of its name. */
  line?: number;
  certainty?: Certainty;
  /** For people: a value, a title, or what starts the code, such as `@Scheduled(cron = "0 0 2 * * ?")`. */
  detail?: string;
  access?: Access;
  /** "GET", "POST" and so on. Absent for any or unknown. */
  method?: string;
  /** The name by which templates ask for a route's URL, such as "books.show". */
  name?: string;
  /** The start of a route's key that a context path or a gateway adds. A client's base URL may hold it. */
  base?: string;
  /** The service that a request is addressed to, by the name that `Codebase.nameService` gave it. */
  service?: string;
  /** The class of an event that never leaves its process. Classes of one name are then told apart. */
  type?: Declared;
  /** Such as "Kafka". Two brokers may each have a topic of one name. */
  broker?: string;
  /** A message's tags. Where both sides have some, one must be shared. */
  tags?: readonly string[];
  /** For a route: what its contract has that the handler's signature does not show. */
  contract?: Partial<Contract<Declared>>;
}

export interface Contract<SymbolRef> {
  /** As written, such as `@PreAuthorize("…")` or a middleware's name. */
  guards: string[];
  /** The project's types that make up the request, and the response: wrappers first. */
  request: SymbolRef[];
  response: SymbolRef[];
}

export interface Fact extends Claim {
  channel: ChannelName;
  role: Role;
  /** The key in the channel's normal form. */
  normalKey: string;
  /** The folder of its project. */
  scope: string;
  line: number;
  certainty: Certainty;
}
