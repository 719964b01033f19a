/** Where every worker starts: main.ts in a checkout, or the stub that the bundle's loader makes. */
export const threadUrl: string = (import.meta as { threadUrl?: string }).threadUrl ??
  import.meta.resolve("../../main.ts");
