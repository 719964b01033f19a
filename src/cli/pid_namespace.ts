/**
 * On Linux, names the set of processes in which a PID means something: one boot of one machine, and one container on
 * it. Unlike the host's name, it cannot change while a server runs. Undefined elsewhere.
 */
export function pidNamespace(): string | undefined {
  if (Deno.build.os !== "linux") return undefined;
  try {
    const boot = Deno.readTextFileSync("/proc/sys/kernel/random/boot_id").trim();
    return `${boot} ${Deno.readLinkSync("/proc/self/ns/pid")}`;
  } catch {
    return undefined;
  }
}
