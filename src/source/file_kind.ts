/** Tells code that a team wrote from the files around it, by its place, its name and its text. */

import { DOCS_PREFIX, MARKUP_NAME, SOURCE_PREFIX } from "../files/layout.ts";
import { type FileRole, roleFinder } from "../files/roles.ts";

/** In the order that readers want them. */
export const FILE_KINDS = ["hand-written", "document", "test", "generated", "vendored"] as const;

export type FileKind = typeof FILE_KINDS[number];

const PROSE_NAME = /\.txt$|(^|\/)(license|notice|changelog|readme)$/i;
const BUILD_TEXT_NAME = /(^|\/)(CMakeLists|requirements[\w.-]*)\.txt$/;
/** A test runner picks these up by name, so nothing else is called so. */
const TEST_NAME = /_test\.(go|dart|exs)$|\.(test|spec|cy)\.[cm]?[jt]sx?$|_spec\.rb$|(^|\/)(conftest\.py|tests\.rs)$/;
/** Business code has such names too (`AbTest`, `test_plan.py`), so the text must show a test framework. */
const LIKELY_TESTS: [name: RegExp, text: RegExp][] = [
  [/[a-z\d](Tests?|TestCase|IT|Spec)\.(java|kt|groovy|scala)$/, /@Test\b|\b(junit|testng|kotest|spock|scalatest)\b/],
  [/[a-z\d](Tests?|Specs?)\.cs$/, /\[(Fact|Theory|Test|TestCase|TestMethod|TestFixture)\b/],
  [/[a-z\d](Test|TestCase|Cest)\.php$/, /TestCase\b|\bPHPUnit\b|function test/],
  [/(^|\/)(test_[^/]*|tests|[^/]*_tests?)\.py$/, /\b(unittest|pytest|TestCase)\b|^ {0,4}(async )?def test/m],
  [/(^|\/)test_[^/]*\.(c|cc|cpp)$|_(unit)?tests?\.(c|cc|cpp)$/, /\b(TEST(_[A-Z]+)?|assert\w*|ASSERT\w*) ?\(/],
  [/_tests?\.rs$/, /#\[(\w+::)?test\]/],
];
const GENERATED_NAME = new RegExp(
  String.raw`([.-]min|\.[\da-f]{8,20}(\.chunk)?)\.(m?js|css)$|\.(map|lock|svg)$|` +
    String.raw`(^|\/)(package-lock\.json|pnpm-lock\.yaml|go\.sum)$|` +
    String.raw`\.pb(\.gw|\.validate)?\.go$|_pb2(_grpc)?\.pyi?$|\.pb\.(cc|h)$|\.(designer|g|g\.i)\.cs$|\.g\.dart$`,
  "i",
);
/** Each is tried on a comment's line, without its markers. A sentence that only starts like one is no banner. */
const BANNERS = [
  /^(@generated\b|auto-?generated ?\/?>)/i,
  /\b(auto-?)?generated\b.{0,120}\bdo not (edit|modify)\b|\bdo not (edit|modify)\b.{0,120}\b(auto-?)?generated\b/i,
  /^this (file|code) (is|was|has been) (auto-?|automatically )?@?generated\b/i,
  /^(auto-?)?generated( (file|code))?( by [\w@/.-]+( v?\d.*)?)?[.!]?$/i,
  /^(此|本|该)(文件|代码).{0,40}自动生成.{0,40}(请勿|不要|禁止).{0,6}(修改|编辑)/,
];
const COMMENT_LINE = /^[ \t]*(?:\/\/+|\/?\*+|#+|--|<!--|;)[ \t<]*(.*?)(?:\*\/|-->)?$/;

const BANNER_CHARS = 1_500;
const LONG_LINE_CHARS = 500;
const STATEMENT_MARK = /;|\)\{|=>|\}\)|><\/?[a-z]/g;
const LEAST_PACKED_STATEMENTS = 10;
/** A bundle may carry a few readable lines, and a hand-written file one packed line. */
const PACKED_PER_INDENTED_LINE = 50;

/**
 * `path` is relative to `source/`. Without `text`, only the path is judged, and without `role`, which the scan finds
 * from the files around it, only folder names that are certain count.
 */
export function fileKind(path: string, text?: string, role: FileRole = roleFinder()(SOURCE_PREFIX + path)): FileKind {
  if ((SOURCE_PREFIX + path).startsWith(DOCS_PREFIX)) return "document";
  if (role !== "own") return role;
  if (MARKUP_NAME.test(path) || (PROSE_NAME.test(path) && !BUILD_TEXT_NAME.test(path))) return "document";
  if (isTest(path, text)) return "test";
  return GENERATED_NAME.test(path) || (text && isGeneratedText(path, text)) ? "generated" : "hand-written";
}

function isTest(path: string, text: string | undefined): boolean {
  if (TEST_NAME.test(path)) return true;
  return LIKELY_TESTS.some(([name, framework]) =>
    name.test(path) && (text === undefined ? !path.includes("src/main/") : framework.test(text))
  );
}

function isGeneratedText(path: string, text: string): boolean {
  return hasBanner(text) || isMyBatisGenerated(path, text) || isMinified(path, text);
}

function hasBanner(text: string): boolean {
  const head = text.slice(0, BANNER_CHARS);
  if (!/generated|自动生成/i.test(head)) return false;
  for (const line of head.split("\n")) {
    const comment = COMMENT_LINE.exec(line.trimEnd())?.[1]?.trim();
    if (comment !== undefined && BANNERS.some((banner) => banner.test(comment))) return true;
    // A comment below the first declaration is about that code, and not about the file.
    if (comment === undefined && /[({=]/.test(line) && !line.startsWith("<?")) return false;
  }
  return false;
}

function isMyBatisGenerated(path: string, text: string): boolean {
  if (path.endsWith("Example.java")) return text.includes("oredCriteria");
  if (path.endsWith("Mapper.java")) return text.includes(" selectByExample(") && text.includes(" countByExample(");
  return path.endsWith(".xml") && text.includes('id="Example_Where_Clause"');
}

/** Most of its statements are packed into long lines. A long string, such as an inline image, holds none. */
function isMinified(path: string, text: string): boolean {
  if (text.length < LONG_LINE_CHARS || !/\.([cm]?js|css|wxss|json|html?|wxml)$/i.test(path)) return false;
  const lines = text.split("\n");
  if (/\.json$/i.test(path)) return lines.length <= 2;
  let [packed, indented] = [0, 0];
  for (const line of lines) {
    if (line.length >= LONG_LINE_CHARS) packed += line.match(STATEMENT_MARK)?.length ?? 0;
    else if (/^(\t| {2})/.test(line)) indented++;
  }
  return packed >= LEAST_PACKED_STATEMENTS + PACKED_PER_INDENTED_LINE * indented;
}
