/** What `overview` can list. */

export const CODE_LISTS = ["endpoints", "pages", "jobs", "consumers", "tables", "enums", "config"] as const;
export const LISTS = [...CODE_LISTS, "documents"] as const;

export type CodeListName = typeof CODE_LISTS[number];
export type ListName = typeof LISTS[number];

export interface Item {
  /** "endpoint", "page", "job", "consumer", "table", "enum", "config", "document" or "module". */
  kind: string;
  name: string;
  /** Its wording for people. */
  summary: string;
  path: string;
  line: number;
  /** For an endpoint: "GET", "POST" and so on, or "" for any. */
  method?: string;
  /** The handler, job, listener or entity. */
  symbol?: string;
  /** A job's timing, an enum's values, a setting's value, or a document's domain and type. */
  detail?: string;
  /** A document's. */
  domain?: string;
  type?: string;
  /** Set where the source does not show for certain that it runs. */
  certainty?: "guessed";
}
