/** In hexadecimal. `node:crypto` costs a thread half a megabyte, so it is loaded at its first use. */
export function sha256(text: string): string {
  return process.getBuiltinModule("node:crypto").createHash("sha256").update(text).digest("hex");
}
