/** Finds the routes that a URL reaches, when either may have a prefix (gateway, proxy, base URL) that the other lacks. */

const VARIABLE = "{}";
const REST = "**";
const SCORE = { literal: 4, variable: 1, skippedRoutePart: -3, whole: 0.5, rest: -0.75, least: 0.25 };

/** What a gateway or a convention puts in front of any system's routes. */
export const GENERIC_PREFIX = /^((\w+-)?api|\w{3,8}api|rest|v\d+(\.\d+)?|v?\{\})$/;

interface RouteLike {
  /** "GET", "POST" and so on, or "" for any. */
  method: string;
  path: string;
  /** A URL may lack this much of the start of the path. */
  baseLength?: number;
}

interface Pattern<Route> {
  route: Route;
  /** Without a closing "**". */
  parts: string[];
  takesRest: boolean;
  /** The last part but one, if a URL must have just that there. Hundreds of routes may end in "list". */
  beforeLast: string | undefined;
}

export interface RouteMatch<Route> {
  route: Route;
  fitsMethod: boolean;
  /** False for a pattern such as `/{id}`, which says little. */
  hasLiteral: boolean;
  /** The parts that only the URL or only the route starts with. */
  prefix: string;
  score: number;
}

/** The parts of a URL's path in lower case, without host, query or fragment, each variable as "{}". */
export function urlParts(url: string): string[] {
  return url
    .replace(/^([a-z][\w+.-]*:)?\/\/[^/]*/i, "")
    .replace(/\{\*\w*\}/g, REST)
    .replace(/\$?\{(?:[^{}]|\{[^{}]*\})*\}|<[\w:]+>/g, VARIABLE)
    .replace(/[?#;].*$/s, "")
    .toLowerCase()
    .split("/")
    .filter(Boolean)
    .map((part) => part === REST ? part : part.replace(/^:\w+|\*/g, VARIABLE));
}

export function wordsOf(text: string): string[] {
  return text.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase().match(/[a-z]+/g) ?? [];
}

function isLiteral(part: string): boolean {
  return !part.includes(VARIABLE) && part !== REST;
}

/** In "list{}" the variable is a query string that the caller appends. */
function withoutQuery(part: string): string {
  return part.length > VARIABLE.length && part.endsWith(VARIABLE) ? part.slice(0, -VARIABLE.length) : part;
}

function fitsVariable(given: string, wanted: string): boolean {
  if (given.includes(VARIABLE) || wanted === REST) return true;
  const pieces = wanted.split(VARIABLE);
  return given.startsWith(pieces[0]!) && given.endsWith(pieces.at(-1)!);
}

/** Aligns the ends of both paths. Returns 0 unless one is the end of the other. */
function alignmentScore(url: string[], route: string[]): number {
  const shared = Math.min(url.length, route.length);
  let literals = 0;
  let variables = 0;
  for (let back = 1; back <= shared; back++) {
    const given = url[url.length - back]!;
    const wanted = route[route.length - back]!;
    const isFixed = isLiteral(wanted);
    if (isFixed ? withoutQuery(given) !== wanted : !fitsVariable(given, wanted)) return 0;
    if (isFixed) literals++;
    else variables += wanted === VARIABLE ? 1 : 2;
  }
  const score = literals * SCORE.literal + variables * SCORE.variable;
  if (url.length === route.length) return score + SCORE.whole;
  const particular = (parts: string[]): number =>
    parts.slice(0, parts.length - shared).filter((part) => !GENERIC_PREFIX.test(part)).length;
  // One shared word says little: "/list" ends half of all routes, and "/login" many URLs.
  if (literals === 0 || (shared < 2 && (particular(route) > 0 || particular(url) > 1))) return 0;
  return Math.max(SCORE.least, score + particular(route) * SCORE.skippedRoutePart);
}

/** A path once with, and once without, each of its closing optional parts. */
function withoutOptionalParts(path: string): string[] {
  const shorter = path.replace(/\/\{[^{}/]*\?\}$/, "");
  return shorter === path ? [path] : [path, ...withoutOptionalParts(shorter)];
}

export class RouteTable<Route extends RouteLike> {
  readonly #byLastLiteral = new Map<string, Pattern<Route>[]>();
  readonly #fileOf: (route: Route) => string;

  /** `fileOf` gives the path of a route's handler. */
  constructor(routes: readonly Route[], fileOf: (route: Route) => string) {
    this.#fileOf = fileOf;
    for (const route of routes) {
      const paths = route.baseLength ? [route.path, route.path.slice(route.baseLength)] : [route.path];
      for (const parts of paths.flatMap(withoutOptionalParts).map(urlParts)) {
        const takesRest = parts.at(-1) === REST && parts.pop() !== undefined;
        const beforeLast = !takesRest && parts.length > 1 && isLiteral(parts.at(-2)!) ? parts.at(-2) : undefined;
        this.#byLastLiteral.getOrInsertComputed(parts.findLast(isLiteral) ?? "", () => [])
          .push({ route, parts, takesRest, beforeLast });
      }
    }
  }

  /** The routes that fit best: by HTTP method, by path, and then by the URL's prefix recurring in the handler's path. */
  match(url: string, method = "", accepts: (route: Route) => boolean = () => true): RouteMatch<Route>[] {
    const parts = urlParts(url);
    const beforeLast = parts.length > 1 ? withoutQuery(parts.at(-2)!) : undefined;
    let matches: RouteMatch<Route>[] = [];
    for (const part of new Set([...parts.map(withoutQuery), ""])) {
      for (const pattern of this.#byLastLiteral.get(part) ?? []) {
        if (beforeLast && pattern.beforeLast && pattern.beforeLast !== beforeLast) continue;
        const match = accepts(pattern.route) && matchPattern(pattern, parts, method);
        if (match) matches.push(match);
      }
    }
    const keepBest = (score: (match: RouteMatch<Route>) => number): void => {
      if (matches.length < 2) return;
      const scores = matches.map(score);
      const best = scores.reduce((a, b) => Math.max(a, b));
      matches = matches.filter((_, index) => scores[index] === best);
    };
    keepBest(({ hasLiteral, fitsMethod }) => 2 * Number(hasLiteral) + Number(fitsMethod));
    keepBest(({ score }) => score);
    keepBest(({ route }) => {
      const place = wordsOf(this.#fileOf(route));
      const extra = parts.slice(0, Math.max(0, parts.length - urlParts(route.path).length));
      return wordsOf(extra.join("/")).filter((word) => word !== "api" && place.includes(word)).length;
    });
    return matches;
  }
}

function matchPattern<Route extends RouteLike>(
  { route, parts, takesRest }: Pattern<Route>,
  url: string[],
  method: string,
): RouteMatch<Route> | undefined {
  let [score, end] = [0, url.length];
  for (let cut = takesRest ? Math.min(parts.length, url.length) : url.length; cut <= url.length; cut++) {
    const atCut = alignmentScore(cut < url.length ? url.slice(0, cut) : url, parts);
    if (atCut > score) [score, end] = [atCut, cut];
  }
  if (score === 0) return undefined;
  const longer = end > parts.length ? url : parts;
  return {
    route,
    fitsMethod: !method || !route.method || route.method === method,
    hasLiteral: parts.some(isLiteral),
    prefix: longer.slice(0, Math.abs(end - parts.length)).join("/"),
    score: score + (takesRest ? SCORE.rest : 0),
  };
}
