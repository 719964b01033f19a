import { plural } from "../../../src/text/format.ts";
import { say, translator } from "../translate.ts";

export const ask = {
  mode: say("Mode", "模式"),
  askModes: say({ ask: "Question", text: "Exact text", regex: "Regex", impact: "Impact" }, {
    ask: "提问",
    text: "搜源码",
    regex: "正则",
    impact: "改动影响",
  }),
  askHints: say(
    {
      ask: "Ask, or paste a stack trace or a diff",
      impact: "A diff, or changed paths",
      text: "An identifier, an error message, any exact text",
      regex: "cancel\\w+Order",
    },
    {
      ask: "提问，或粘贴报错堆栈、diff",
      impact: "粘贴 diff，或改动的文件路径",
      text: "标识符、报错提示或任意原文",
      regex: "cancel\\w+Order",
    },
  ),
  search: say("Search", "搜索"),
  domain: say("Domain", "业务域"),
  domains: say("Domains", "业务域"),
  allDomains: say("All domains", "全部业务域"),
  glob: say("Files, such as *.java", "文件范围，如 *.java"),
  agentText: say("What the agent gets", "智能体看到的原文"),
  cost: say(
    (size: string, tokens: number) => `${size} · about ${tokens} tokens`,
    (size, tokens) => `${size} · 约 ${tokens} token`,
  ),
  tier: translator(
    { live: "live", cache: "from cache", fallback: "from the local copy" },
    { live: "实时", cache: "来自缓存", fallback: "来自本地副本" },
  ),
  textOnly: say(
    "This knowledge base is on a Python server, which answers in text only.",
    "该知识库位于 Python 版服务上，只返回文本。",
  ),
  welcome: say(
    "Ask a question, and get the rule in the documents beside the lines of code.",
    "问一个问题，同时得到文档里的规则和对应的代码。",
  ),
  tips: say([
    ["Ask", "How a rule works, in the words that your team uses for it."],
    ["Search", "Paste an error message or an identifier under Exact text."],
    ["Follow", "Open any result to read it, then follow its callers and callees."],
  ], [
    ["提问", "用团队平时的说法，问一条规则是怎么实现的。"],
    ["搜索", "在“搜源码”里粘贴报错提示或标识符。"],
    ["追踪", "打开任一结果阅读，再沿调用关系往上下游看。"],
  ]),
  documents: say("Documents", "文档"),
  code: say("Code", "代码"),
  relations: say("Relations", "调用关系"),
  noDocuments: say(
    "No document matches. Try fewer words, or another domain.",
    "没有匹配的文档。试试更少的词，或换个业务域。",
  ),
  noCode: say("No code matches. Try the words of a comment or a message.", "没有匹配的代码。试试注释或提示语里的词。"),
  reachedFrom: say("Reached from", "入口"),
  staleMention: say("Not in the code:", "代码中已不存在："),
  perhaps: say("Perhaps now:", "可能已改为："),
  alsoSee: say("Also:", "另见："),
  moreResults: say("More results", "更多结果"),
  noMatches: say(
    "No line matches. Try a shorter text, or clear the file filter.",
    "没有匹配的行。试试更短的文本，或清空文件范围。",
  ),
  askInstead: say("Ask it as a question", "改为提问"),
  verdict: say({
    rest: "What follows matches the rest of the question.",
    none: "No document or code matches.",
    weak: "Weak evidence: nothing matches most of the question.",
    noCode: "No code matches.",
    weakCode: "Weak evidence in the code: it may be unrelated.",
  }, {
    rest: "下面的结果只对应问题的其余部分。",
    none: "没有匹配的文档或代码。试试界面上或报错里的词，或者标识符。",
    weak: "证据不足：没有内容能对上问题的大部分，系统里可能没有这个功能。下面的结果可能与问题无关。",
    noCode: "没有匹配的代码。",
    weakCode: "代码中的证据不足，找到的代码可能与问题无关。",
  }),
  missingWords: say(
    (words: string[]) => `Nothing here says ${words.join(", ")}.`,
    (words) => `知识库中没有出现“${words.join("”“")}”。`,
  ),
  weakResults: say(
    (count: number) => `${plural(count, "weak match", "weak matches")}, perhaps unrelated`,
    (count) => `${count} 条匹配度低的结果，可能无关`,
  ),
  unknownDomain: say(
    (domain: string) => `There is no domain "${domain}" here, so nothing was searched.`,
    (domain) => `这里没有“${domain}”这个业务域，因此没有搜索。`,
  ),
  textCut: say(
    "The pasted text was too long for a link, which has only its start. Paste it again.",
    "粘贴的内容太长，链接里只有开头部分。请重新粘贴。",
  ),
  restOfSymbol: say((line: number) => `It goes on to line ${line}.`, (line) => `未显示完，一直到第 ${line} 行。`),
  contract: say({ guards: "Guards", request: "Request", response: "Response" }, {
    guards: "权限",
    request: "请求",
    response: "响应",
  }),
  matchCount: say(
    (first: number, last: number, total: string) => `Lines ${first}–${last} of ${total}`,
    (first, last, total) => `共 ${total} 行匹配，当前是第 ${first}–${last} 行`,
  ),
  noSource: say("This knowledge base has no source files.", "该知识库没有源码文件。"),
  emptyGlob: say((glob: string) => `No file matches the filter "${glob}".`, (glob) => `没有文件符合范围“${glob}”。`),
  outerSpaces: say(
    "No line matches. The spaces around the text count too.",
    "没有匹配的行。文本首尾的空格也参与了匹配。",
  ),
  oneLineOnly: say(
    "A match lies within one line, so search for one line of the text.",
    "只能在一行之内匹配，请只搜索其中一行。",
  ),
  noMatchesElsewhere: say(
    "No line matches in the other knowledge bases that answered.",
    "其余已应答的知识库中没有匹配的行。",
  ),
  searchFor: say((text: string) => `Use ${text}`, (text) => `改用 ${text}`),
  longLines: say(
    (count: number) => `A match thousands of characters long would be missed in ${plural(count, "very long line")}.`,
    (count) => `有 ${count} 行过长，其中长达数千字符的匹配会被遗漏。`,
  ),
  searchTooLong: say(
    (limit: number) => `A search takes at most ${limit} characters. A question may be longer.`,
    (limit) => `搜索内容最多 ${limit} 个字符。更长的内容请改为提问。`,
  ),
  impactOneKb: say(
    "A change belongs to one knowledge base. Pick it at the top of the page.",
    "请在页面顶部选择改动所属的知识库。",
  ),
  impactLists: say({
    unmatched: "Not found in this knowledge base",
    changed: "Changed",
    entries: "Endpoints, pages and jobs that reach it",
    tables: "Tables",
    tests: "Tests to run",
    documents: "Documents to check",
  }, {
    unmatched: "在知识库中找不到的改动",
    changed: "改动的符号",
    entries: "受影响的接口、页面和任务",
    tables: "涉及的数据表",
    tests: "应运行的测试",
    documents: "应检查的文档",
  }),
  nothingChanged: say(
    "No change was matched to code here, so its impact is unknown.",
    "没有任何改动对应到这里的代码，因此无法判断影响。",
  ),
  impactCut: say(
    "Callers go on beyond those followed, so more may be affected.",
    "还有更上层的调用方未追踪，实际影响可能更大。",
  ),
};
