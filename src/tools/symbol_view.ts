/** A symbol as `trace` and `list_source` give it to callers. */

import type { SymbolKind } from "../code/outline.ts";
import type { Structure } from "../code/structure/structure.ts";

export interface SymbolView {
  id: number;
  /** With its owners: "OrderService.cancel". */
  symbol: string;
  kind: SymbolKind;
  path: string;
  /** The line of its name. */
  line: number;
  start_line: number;
  end_line: number;
  signature: string;
  summary: string;
  /** Such as "POST /order/cancel". */
  routes: string[];
}

export function viewSymbol(structure: Structure, id: number): SymbolView {
  const { qualifiedName, kind, path, line, startLine, endLine, signature, summary } = structure.symbol(id);
  const routes = structure.routesOf(id).map((route) => `${route.method} ${route.path}`.trim());
  return {
    id,
    symbol: qualifiedName,
    kind,
    path,
    line,
    start_line: startLine,
    end_line: endLine,
    signature,
    summary,
    routes,
  };
}

/** Its routes and summary, to follow its name in a line of text. */
export function describeSymbol({ routes, summary }: Pick<SymbolView, "routes" | "summary">): string {
  return (routes.length > 0 ? ` [${routes.join(", ")}]` : "") + (summary ? ` — ${summary}` : "");
}
