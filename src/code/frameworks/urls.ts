/** The URL that an HTTP client's call comes to. */

const HOST = /^[\w+]+:\/\/[^/]*/;

/** Whether enough of a URL is known to look for its route. */
export function hasPath(url: string): boolean {
  const path = url.replace(HOST, "").split("?", 1)[0]!;
  return /^[a-z][\w-]*$/i.test(path) || (path.includes("/") && /[a-z]/i.test(path));
}

/** A URL as a client with a base address sends it. */
export function against(base: string | undefined, url: string): string {
  if (!base || HOST.test(url) || url.startsWith("{}")) return url;
  return url.startsWith("/") ? (HOST.exec(base)?.[0] ?? "") + url : `${base.replace(/\/$/, "")}/${url}`;
}
