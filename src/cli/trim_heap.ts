import { hasPermission } from "../base/permissions.ts";

const TRIM_EVERY_MS = 3_000;

/**
 * glibc keeps what a thread frees, such as a replaced index, until it is told to give that back. The launcher tells
 * it, as the one thread that is idle. It looks the function up while it still may.
 */
export function keepHeapTrimmed(): void {
  if (!Deno.build.target.endsWith("linux-gnu") || !hasPermission({ name: "ffi" })) return;
  let trim: (keptBytes: bigint) => number;
  try {
    trim = Deno.dlopen("libc.so.6", { malloc_trim: { parameters: ["usize"], result: "i32" } }).symbols.malloc_trim;
  } catch {
    // Another C library stands in for glibc, as on Alpine.
    return;
  }
  Deno.unrefTimer(setInterval(() => trim(0n), TRIM_EVERY_MS));
}
