/** Runs git in `dir`, apart from the user's own settings, and gives its output. */
export function git(dir: string, ...args: string[]) {
  const settings = ["user.name=Test", "user.email=test@example.com", "protocol.file.allow=always", "gc.auto=0"];
  const { success, stdout, stderr } = new Deno.Command("git", {
    args: [
      ...[...settings, "core.excludesFile=", "core.quotePath=false"].flatMap((setting) => ["-c", setting]),
      ...args,
    ],
    cwd: dir,
    env: { GIT_CONFIG_GLOBAL: `${dir}/no-such-config`, GIT_CONFIG_NOSYSTEM: "1" },
  }).outputSync();
  if (!success) throw new Error(`git ${args.join(" ")}: ${new TextDecoder().decode(stderr)}`);
  return new TextDecoder().decode(stdout).trim();
}

export function commitAll(dir: string) {
  git(dir, "add", "-A");
  git(dir, "commit", "-qm", "Change");
  return git(dir, "rev-parse", "HEAD");
}

export function initRepository(dir: string, ...flags: string[]) {
  git(dir, "init", "-q", "-b", "main", ...flags);
  return commitAll(dir);
}
