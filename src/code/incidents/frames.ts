/** Reads the stack traces of the JVM, .NET, Python, Go, PHP and JavaScript, and any `path:line` in others. */

export interface Frame {
  /** The function as the runtime prints it, or "". */
  name: string;
  /** With forward slashes. It may be only a file's name, or "". */
  path: string;
  /** 0 if unknown. */
  line: number;
}

export interface StackTrace {
  /** The frame nearest the root cause first. */
  frames: Frame[];
  /** The lines that are no frames, those of the root cause first. */
  messages: string[];
}

interface Section extends StackTrace {
  /** Python prints the innermost frame last. */
  isInnermostLast: boolean;
}

const FILE = String.raw`(?<path>[^\s()"'@\[\]]*?\.[a-z]{1,6})`;
const FRAME_FORMS = [
  // JVM
  String
    .raw`^(?:at\s+)?(?:[\w.@-]*/+)?(?<name>[\w$.<>/-]+)\((?:(?<path>[\w$-]+\.\w+)(?::(?<line>\d+))?|Unknown Source.*?|Native Method|<generated>)\)`,
  // .NET, in English and in Chinese
  String
    .raw`^(?:at|在)\s+(?<name>[^\s(]+)\(.*?\)(?:\+\w+\(\))?(?:\s+(?:in|位置)\s+(?<path>.+?):(?:line|行号)\s*(?<line>\d+))?$`,
  // Python
  String.raw`^(?:\| )?File "(?<path>[^"]+)", line (?<line>\d+)(?:, in (?<name>\S+))?`,
  // PHP. The name on the line is that of the function called, not of the one that holds the line.
  String.raw`^#\d+\s+(?<path>.+?\.\w+)\((?<line>\d+)\)`,
  // JavaScript
  String
    .raw`^(?:at\s+(?:async\s+|new\s+)?(?:(?<name>[^\s(]+)(?: \[as \w+\])?\s+\()?|(?<name>[^\s@]*)@)(?:[^\s?]*\)/)?${FILE}(?:\?\S*?)?:(?<line>\d+)`,
  // Go, Rust and C: a path and a line by themselves
  String.raw`^(?:at\s+|from\s+|#\d+\s.*\s(?:at|in)\s+)?${FILE}:(?<line>\d+)(?::\d+)?(?:\s+[+(]0x.*|:in .*)?$`,
].map((form) => new RegExp(form));
/** Where PHP and Rust say, in the message, that it was thrown. */
const THROWN_AT = new RegExp(String.raw`(?:\b(?:in|at) |\[)${FILE}(?::| (?:on )?line )(?<line>\d+)`);
const DEEPER_CAUSE = /^(Caused by:|\[cause\]:|\[previous exception\])/;
const OUTER_CAUSE = /^(Wrapped by:|Suppressed:|Next \S+:|Traceback \(most recent|goroutine \d+ \[)/;
const ESCAPED_BREAK = /(?:\\r)?\\n(?:(?:\\t)+|(?=\s|#\d|Caused by:))/g;
const MOST_LINES = 5_000;
const LONGEST_LINE = 1_000;

export function readStackTrace(text: string): StackTrace {
  const begin = (): Section => ({ frames: [], messages: [], isInnermostLast: false });
  let section = begin();
  const sections = [section];
  let previous = "";
  // A log in JSON has its line breaks escaped.
  for (const whole of text.replace(ESCAPED_BREAK, "\n ").split("\n", MOST_LINES)) {
    const line = whole.slice(0, LONGEST_LINE).trim();
    if (DEEPER_CAUSE.test(line)) sections.unshift(section = begin());
    else if (OUTER_CAUSE.test(line) && section.frames.length > 0) sections.push(section = begin());
    // Above a Go panic's own frame stands the code that recovered from it.
    if (/^panic\(|\/runtime\/panic\.go:/.test(line)) section.frames = [];
    const framed = FRAME_FORMS.values().map((form) => form.exec(line)?.groups).find(Boolean);
    const { name, path = "", line: number = "0" } = framed ?? THROWN_AT.exec(line)?.groups ?? {};
    if (name || path) {
      const isNamedAbove = path.endsWith(".go") && /\)$|^created by |^\S+\.\w+$/.test(previous);
      section.frames.push({
        name: name ?? (isNamedAbove ? previous.replace(/\([^()]*\)$/, "") : ""),
        path: path.replace(/\\+/g, "/"),
        line: Number(number),
      });
      section.isInnermostLast ||= line.includes('File "');
      if (isNamedAbove) section.messages.pop();
    }
    const isQuotedSource = previous.includes('File "') && /^\s/.test(whole);
    if (!framed && line && !isQuotedSource) section.messages.push(line);
    previous = line;
  }
  return {
    frames: sections.flatMap(({ frames, isInnermostLast }) => isInnermostLast ? frames.reverse() : frames),
    messages: sections.flatMap(({ messages }) => messages),
  };
}
