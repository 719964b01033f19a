/** Where every worker starts: main.ts in a checkout, or the few lines that the lone file's loader makes for this. */
export const threadUrl: string = (import.meta as { threadUrl?: string }).threadUrl ??
  import.meta.resolve("../../main.ts");
