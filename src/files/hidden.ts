import picomatch from "picomatch";

const TOOL_FOLDERS = String.raw`\.git|\.svn|\.hg|node_modules`;
const LOGIN_FILES = [
  String.raw`\.env[^/]*|\.ssh|\.gnupg|\.aws|\.kube|[._]netrc|\.npmrc|\.pypirc|\.pgpass|pgpass\.conf|\.htpasswd`,
  String.raw`\.git-credentials|\.dockercfg|\.s3cfg|\.passwd-(s3fs|ossfs)|\.vault-token|id_(rsa|dsa|ecdsa|ed25519)`,
  String.raw`\.\w{1,20}_history|\.(history|dbshell|viminfo|Xauthority|azure|password-store|boto)`,
  String.raw`\.config/gcloud|\.docker/config\.json|\.mylogin\.cnf|\.erlang\.cookie|\.ossutilconfig|\.smbcredentials`,
  String.raw`[^/]*\.kubeconfig|settings-security\.xml|ConsoleHost_history\.txt|cookies\.txt`,
  String.raw`(repos|docs|llm_config|project_config)\.json`,
  String.raw`[^/]*\.(pem|key|p8|p12|pfx|jks|jceks|bks|keystore|truststore|keytab|kdbx|ppk|crt|cer|der|tfstate)`,
].join("|");
const BACKUP_SUFFIX = String.raw`(~|[._-](bak|backup|old|orig|save|copy|txt|\d{1,14})){0,3}`;
const HIDDEN_NAME = new RegExp(`(^|/)(${TOOL_FOLDERS}|(${LOGIN_FILES})${BACKUP_SUFFIX})(/|$)`, "i");

/**
 * Parentheses are common in names, as in "pay (2024).xlsx" and "*(copy)*", so they always match themselves. They are
 * also read as a group if they hold a choice or follow `@`, `+` or `!`.
 */
function readingsOf(glob: string): string[] {
  const literal = glob.replace(/[()]/g, "\\$&");
  return /\([^)]*\||[@+!]\(/.test(glob) ? [literal, glob.replace(/(?<![@+!])\(([^()|]*)\)/g, "\\($1\\)")] : [literal];
}

/** Matches a glob at any depth, ignoring case. A glob that names a folder matches all that is in it. */
export function pathMatcher(globs: readonly string[]): (path: string) => boolean {
  if (globs.length === 0) return () => false;
  const patterns = globs
    .map((glob) => glob.replaceAll("\\", "/").replace(/^\.?\/|\/$/g, ""))
    .flatMap(readingsOf)
    .flatMap((glob) => [`**/${glob}`, `**/${glob}/**`]);
  const matches = picomatch(patterns, { dot: true, nocase: true });
  return (path) => matches(path);
}

/** Tells whether no tool may list, search or read a path, given relative to the KB. */
export function hiddenPaths(exclude: readonly string[]): (path: string) => boolean {
  const isExcluded = pathMatcher(exclude);
  return (path) => HIDDEN_NAME.test(path) || isExcluded(path);
}
