// deno-lint-ignore-file no-explicit-any
import assert from "node:assert/strict";
import { parseAllDocuments } from "yaml";
import { LIMITS } from "../../src/base/limits.ts";
import { parseCommandLine } from "../../src/cli/arguments.ts";
import { COMMANDS } from "../../src/cli/command_table.ts";
import { resolveSettings } from "../../src/cli/settings.ts";
import { HostGuard } from "../../src/http/host_guard.ts";

const text = Deno.readTextFileSync(new URL("../../deploy/kubernetes.yaml", import.meta.url));
const byKind: any = Object.fromEntries(parseAllDocuments(text).map((part) => [part.get("kind"), part.toJS()]));
const [container] = byKind.Deployment.spec.template.spec.containers;
const line = parseCommandLine(container.args.map((arg: string) => arg.replaceAll("$(NAMESPACE)", "team")), COMMANDS);
assert(line.wants === "run");
const { flags } = resolveSettings(line.given);

Deno.test("a command run in the pod finds the server's folders", () => {
  assert(!("home" in line.given) && !("state-dir" in line.given), "A flag does not reach `kubectl exec`.");
  const env = Object.fromEntries(container.env.map(({ name, value }: any) => [name, value]));
  const mounts = Object.fromEntries(container.volumeMounts.map(({ name, mountPath }: any) => [name, mountPath]));
  assert.deepEqual([env.EWANKB_HOME, env.EWANKB_STATE_DIR], [mounts.home, mounts.state]);
  assert(env.DENO_DIR.startsWith(`${mounts.state}/`) && "NAMESPACE" in env);
});

Deno.test("the Service is trusted under each of its names", () => {
  const allowedHosts = flags["allowed-hosts"];
  const guard = new HostGuard({ host: flags.host, machineName: "pod", allowedHosts, allowedOrigins: [] });
  for (const ending of ["", ".team", ".team.svc", ".team.svc.cluster.local"]) {
    guard.checkHost(`${byKind.Service.metadata.name}${ending}:22902`);
  }
  assert.throws(() => guard.checkHost("other.team.svc"));
});

Deno.test("the pod's memory holds every builder that may run, and the indexes beside them", () => {
  const [, gigabytes] = /^(\d+)Gi$/.exec(container.resources.limits.memory)!;
  assert(flags.builders > 0);
  assert(Number(gigabytes) * 1024 >= flags.builders * LIMITS.builderHeapMb + 2048);
});
