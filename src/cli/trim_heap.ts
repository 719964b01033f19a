import { hasPermission } from "../base/permissions.ts";

const TRIM_EVERY_MS = 3_000;
const [M_TRIM_THRESHOLD, M_MMAP_THRESHOLD] = [-1, -3];
/** Left alone, glibc raises both thresholds to tens of megabytes, and each thread's arena then keeps that much. */
const THRESHOLD_BYTES = 1024 * 1024;

const FUNCTIONS = {
  mallopt: { parameters: ["i32", "i32"], result: "i32" },
  malloc_trim: { parameters: ["usize"], result: "i32" },
} as const;

/**
 * glibc keeps what a thread frees, such as a replaced index, until it is told to give that back. The launcher tells
 * it, as the one thread that is idle. It looks the functions up while it still may.
 */
export function keepHeapTrimmed(): void {
  if (!Deno.build.target.endsWith("linux-gnu") || !hasPermission({ name: "ffi" })) return;
  let libc: Deno.DynamicLibrary<typeof FUNCTIONS>;
  try {
    libc = Deno.dlopen("libc.so.6", FUNCTIONS);
  } catch {
    // Another C library stands in for glibc, as on Alpine.
    return;
  }
  for (const setting of [M_TRIM_THRESHOLD, M_MMAP_THRESHOLD]) libc.symbols.mallopt(setting, THRESHOLD_BYTES);
  Deno.unrefTimer(setInterval(() => libc.symbols.malloc_trim(0n), TRIM_EVERY_MS));
}
