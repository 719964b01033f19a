/** What `deno run` does as it starts, and the runtime of a compiled binary leaves out. */

/** macOS refuses a limit above that of its kernel, even where the hard limit is infinite. */
const DESCRIPTOR_LIMITS = [1_048_576n, 61_440n, 10_240n];
/** Standard input, output and error, as GetStdHandle numbers them. */
const STANDARD_HANDLES = [-10, -11, -12];
const HANDLE_FLAG_INHERIT = 1;

/** The soft limit is often 256 or 1,024, which is less than the streams that the server allows. */
export function raiseDescriptorLimit(): void {
  const [library, RLIMIT_NOFILE] = Deno.build.os === "darwin" ? ["libSystem.dylib", 8] : ["libc.so.6", 7];
  const libc = Deno.dlopen(library, {
    getrlimit: { parameters: ["i32", "buffer"], result: "i32" },
    setrlimit: { parameters: ["i32", "buffer"], result: "i32" },
  });
  const limits = new BigUint64Array(2);
  libc.symbols.getrlimit(RLIMIT_NOFILE, limits);
  const [soft = 0n, hard = 0n] = limits;
  for (const limit of DESCRIPTOR_LIMITS) {
    const wanted = limit < hard ? limit : hard;
    if (wanted <= soft || libc.symbols.setrlimit(RLIMIT_NOFILE, BigUint64Array.of(wanted, hard)) === 0) break;
  }
  libc.close();
}

/** Else a background server holds the pipe of whoever ran `start`, who then waits for its end for ever. */
function keepStandardHandlesFromChildren(): void {
  const kernel = Deno.dlopen("kernel32.dll", {
    GetStdHandle: { parameters: ["i32"], result: "pointer" },
    SetHandleInformation: { parameters: ["pointer", "u32", "u32"], result: "i32" },
  });
  for (const number of STANDARD_HANDLES) {
    kernel.symbols.SetHandleInformation(kernel.symbols.GetStdHandle(number), HANDLE_FLAG_INHERIT, 0);
  }
  kernel.close();
}

export function prepareBinary(): void {
  if (!Deno.build.standalone) return;
  if (Deno.build.os === "windows") keepStandardHandlesFromChildren();
  else raiseDescriptorLimit();
}
