export const LAYERS = ["page", "client", "controller", "trigger", "service", "sql", "table", "code"] as const;

type Layer = typeof LAYERS[number];

/** Which tier of a system a symbol is in, from its kind, its routes and the usual file names. */
export function layerOf(
  { kind, path, routes, trigger }: { kind: string; path: string; routes: string[]; trigger?: string },
): Layer {
  if (kind === "table" || kind === "column") return "table";
  if (kind === "statement" || /(Mapper|Dao|DAO|Repository)(Impl)?\.\w+$/.test(path)) return "sql";
  if (routes.length > 0 || /Controller\.\w+$/.test(path)) return "controller";
  if (trigger) return "trigger";
  if (/\.(n?vue|[jt]sx|svelte|html|jsp|cshtml|razor)$/.test(path)) return "page";
  if (/service(impl)?\.\w+$|\/(services?|logic)\/[^.]+\.(go|py|php)$/i.test(path)) return "service";
  if (/\.[cm]?[jt]s$/.test(path)) return "client";
  if (/(Job|Task|Listener|Receiver|Consumer)\.\w+$/.test(path)) return "trigger";
  return "code";
}
