/** Most searches have no glob, and then need no regex engine. */
export async function pathFilter(glob: string): Promise<(path: string) => boolean> {
  return glob === "*" ? () => true : (await import("../../source/glob.ts")).globMatcher(glob);
}
