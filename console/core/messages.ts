/** Every word that the console shows, in English and in Chinese. */

import { language } from "./preferences.ts";

function say<Message>(english: Message, chinese: Message): Message {
  return language === "zh" ? chinese : english;
}

/** Translates a word of the server's, or leaves it as it is. */
function glossary(english: Record<string, string>, chinese: Record<string, string>): (word: string) => string {
  const words = new Map(Object.entries(say(english, chinese)));
  return (word) => words.get(word) ?? word;
}

export const t = {
  views: say(
    { ask: "Ask", read: "Read", see: "See", status: "Status", connect: "Connect" },
    { ask: "提问", read: "阅读", see: "图谱", status: "状态", connect: "接入" },
  ),
  skip: say("Skip to content", "跳到正文"),
  kb: say("Knowledge base", "知识库"),
  allKbs: say("All knowledge bases", "全部知识库"),
  otherLanguage: say("中文", "English"),
  switchTheme: say("Switch between light and dark", "切换浅色与深色"),
  signOut: say("Sign out", "退出"),
  loading: say("Loading…", "加载中…"),
  retry: say("Try again", "重试"),
  previous: say("Previous", "上一页"),
  next: say("Next", "下一页"),
  copy: say("Copy", "复制"),
  copied: say("Copied", "已复制"),
  guessed: say("guessed", "推测"),
  guessedHelp: say("Matched by name alone. Check it in the source.", "仅按名称匹配，请对照源码确认。"),

  tokenTitle: say("This server needs a token", "此服务需要访问令牌"),
  tokenHelp: say("Ask whoever runs it. They can make you one with:", "请向管理员索取。管理员可用以下命令生成："),
  token: say("Token", "令牌"),
  tokenShape: say("A token has no spaces or Chinese characters.", "令牌不含空格或中文字符。"),
  tokenRefused: say("That token was not accepted. It may have been revoked.", "令牌无效，可能已被撤销。"),
  remember: say("Remember on this device", "在此设备上记住"),
  signIn: say("Sign in", "进入"),

  closedTitle: say("This server answers only its own machine", "此服务只响应本机的请求"),
  closedToken: say(
    "It has no token yet. Whoever runs it can make you one there; then try again and enter it.",
    "它还没有访问令牌。请管理员在服务器上为你生成一个，然后重试并输入。",
  ),
  closedOpen: say("Or they can let everyone on the network read it:", "管理员也可以向整个网络开放读取："),
  access: say({
    open: "Anyone who can reach this server can read every knowledge base. A token closes it:",
    local: "Only this machine is answered. To let others in, start it with --open, or give each a token:",
  }, {
    open: "任何能连上此服务的人都可以读取全部知识库。生成令牌即可关闭开放访问：",
    local: "目前只响应本机。要让其他人使用，请以 --open 启动，或为每人生成令牌：",
  }),

  unreachable: say("The server cannot be reached.", "无法连接服务。"),
  notOurReply: say(
    (status: number) => `The reply (HTTP ${status}) did not come from this server.`,
    (status) => `收到的响应（HTTP ${status}）不是来自本服务。`,
  ),
  advice: say<Record<string, string>>({
    UNREACHABLE: "Check the network, any proxy, and that the server is running.",
    INVALID_ARGUMENT: "Correct the input and search again.",
    KB_NOT_FOUND: "Pick another knowledge base at the top of the page.",
    FILE_NOT_FOUND: "It may have been moved or renamed. Look for it in the tree, or search for its name.",
    PATH_REFUSED: "This file is hidden, or is outside the knowledge base.",
    KB_LOADING: "The knowledge base is still loading. This page keeps trying.",
    KB_UNAVAILABLE: "The Status page gives the cause.",
    UPSTREAM_UNAVAILABLE: "This knowledge base is on another server, which is not answering. Try again later.",
  }, {
    UNREACHABLE: "请检查网络和代理，并确认服务正在运行。",
    INVALID_ARGUMENT: "请修改输入后再试。",
    KB_NOT_FOUND: "请在页面顶部选择其他知识库。",
    FILE_NOT_FOUND: "文件可能已移动或改名，请在目录中查找，或搜索文件名。",
    PATH_REFUSED: "该文件已被隐藏，或不在知识库内。",
    KB_LOADING: "知识库仍在加载，本页会自动重试。",
    KB_UNAVAILABLE: "原因见“状态”页。",
    UPSTREAM_UNAVAILABLE: "该知识库在另一台服务器上，目前没有响应，请稍后重试。",
  }),
  traceId: say("Trace id", "追踪号"),
  noKbs: say("There is no knowledge base here yet", "还没有知识库"),
  noKbsHelp: say(
    "Add one on the server with this command. If there are some, your token may not see them.",
    "请在服务器上用以下命令添加。若已添加，可能是你的令牌无权查看。",
  ),
  stillLoading: say(
    (percent: number) => `This knowledge base is loading (${percent}%). Answers follow as soon as it is ready.`,
    (percent) => `知识库正在加载（${percent}%），就绪后即可得到结果。`,
  ),

  mode: say("Mode", "模式"),
  askModes: say({ ask: "Question", text: "Exact text", regex: "Regex" }, {
    ask: "提问",
    text: "搜源码",
    regex: "正则",
  }),
  askHints: say(
    { ask: "Ask in your own words", text: "An identifier, an error message, any exact text", regex: "cancel\\w+Order" },
    { ask: "用你自己的话提问，例如某个功能是怎么实现的", text: "标识符、报错提示或任意原文", regex: "cancel\\w+Order" },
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
  tier: glossary(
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
  weak: say("weak match", "匹配度低"),
  weakHelp: say(
    "These have few of the question's words. Try a synonym.",
    "这些结果只包含问题中的少数词，试试换个说法。",
  ),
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

  files: say("Source files", "源码文件"),
  browse: say("Browse", "目录"),
  noFiles: say("No files here.", "这里没有文件。"),
  showMore: say("Show more", "显示更多"),
  pickFile: say("Pick a domain or a file, or start from a question.", "选择一个业务域或文件，也可以先提问。"),
  outline: say("Outline", "大纲"),
  noOutline: say("This file has no outline.", "此文件没有大纲。"),
  contents: say("On this page", "本页目录"),
  lines: say((count: number) => `${count} lines`, (count) => `${count} 行`),
  earlierLines: say("Earlier lines", "前面的行"),
  laterLines: say("Later lines", "后面的行"),
  clipped: say(
    (count: number) => `The last line has ${count} more characters.`,
    (count) => `最后一行还有 ${count} 个字符未显示。`,
  ),
  plainText: say("Markdown source", "Markdown 原文"),
  rendered: say("Rendered", "排版视图"),
  image: say("Image", "图片"),

  callers: say("Callers", "调用方"),
  callees: say("Callees", "它调用了"),
  andMore: say((count: number) => `and ${count} more…`, (count) => `还有 ${count} 个…`),
  noneFound: say("None found.", "未找到。"),

  seeModes: say({ graph: "Graph", flow: "Flow" }, { graph: "关系图", flow: "调用链" }),
  seeHints: say(
    { graph: "A question or a symbol", flow: "Class.method, a function, or a URL path" },
    { graph: "一个问题或符号名", flow: "类名.方法名、函数名或 URL 路径" },
  ),
  seeIntro: say({
    graph: "Enter a question or a symbol to draw the code around it.",
    flow: "Enter a method or a URL path to follow it from the page to the SQL.",
  }, { graph: "输入问题或符号名，画出它周围的代码关系。", flow: "输入方法名或 URL 路径，从页面一路追到 SQL。" }),
  noNodes: say("Nothing in the graph matches. Try a class name.", "图谱中没有匹配的节点。试试类名。"),
  noWebGl: say(
    "This browser has no WebGL 2 to draw the picture. The list has the same nodes and links.",
    "此浏览器不支持 WebGL 2，无法绘图。列表中有同样的节点和关系。",
  ),
  colourBy: say("Colour by", "着色"),
  colourings: say({ kind: "By kind", domain: "By domain" }, { kind: "按类型", domain: "按业务域" }),
  other: say("other", "其他"),
  nodes: say("Nodes", "节点"),
  graphHelp: say("Click a node for details, double-click to expand it.", "单击节点查看详情，双击展开。"),
  expand: say("Expand", "展开"),
  openSource: say("Open source", "打开源码"),
  zoomIn: say("Zoom in", "放大"),
  zoomOut: say("Zoom out", "缩小"),
  fit: say("Fit", "适应窗口"),
  certain: say("certain", "确定"),
  directions: say({ both: "Both ways", callers: "Callers", callees: "Callees" }, {
    both: "上下游",
    callers: "只看上游",
    callees: "只看下游",
  }),
  direction: say("Direction", "方向"),
  depth: say("Depth", "层数"),
  traceFromHere: say("Trace from here", "从这里追踪"),
  flowCut: say(
    "Only the nearest steps are drawn. Trace from a step to go further.",
    "只画出了最近的步骤。从某一步继续追踪可以看到更多。",
  ),
  whichOne: say("Several symbols have that name. Which one?", "有多个同名符号，请选择："),
  goneFromSource: say("no longer in the source", "源码中已不存在"),
  noTarget: say("No symbol or endpoint has that name.", "没有这个符号或接口。"),
  layers: say(
    {
      page: "Page",
      client: "Script",
      controller: "Controller",
      trigger: "Trigger",
      service: "Service",
      sql: "SQL",
      table: "Table",
      code: "Code",
    },
    {
      page: "页面",
      client: "前端",
      controller: "接口",
      trigger: "触发",
      service: "服务",
      sql: "SQL",
      table: "数据表",
      code: "代码",
    },
  ),
  kind: glossary({}, {
    class: "类",
    interface: "接口类型",
    method: "方法",
    function: "函数",
    file: "文件",
    concept: "概念",
    document: "文档",
    external: "外部类型",
    enum: "枚举",
    constructor: "构造方法",
    accessor: "访问器",
    field: "字段",
    constant: "常量",
    variable: "变量",
    component: "组件",
    module: "模块",
    statement: "SQL",
    table: "数据表",
    column: "列",
    symbol: "符号",
    endpoint: "接口地址",
  }),

  relation: glossary({}, {
    calls: "调用",
    creates: "创建",
    overrides: "实现",
    implements: "实现",
    extends: "继承",
    inherits: "继承",
    uses: "使用",
    reads: "读取",
    writes: "写入",
    references: "引用",
    requests: "请求",
    notifies: "通知",
    renders: "渲染",
    method: "包含",
    contains: "包含",
    imports: "导入",
  }),

  kbs: say("Knowledge bases", "知识库"),
  states: say({ loading: "Loading", ready: "Ready", failed: "Failed" }, {
    loading: "加载中",
    ready: "就绪",
    failed: "失败",
  }),
  remote: say("Remote", "远程"),
  loaded: say((ago: string) => `Loaded ${ago}`, (ago) => `${ago}加载`),
  symbols: say("Symbols", "符号"),
  graphNodes: say("Graph nodes", "图谱节点"),
  refresh: say("Refresh", "重新加载"),
  refreshing: say("Refreshing…", "正在重新加载…"),
  refreshed: say("Reloaded.", "已重新加载。"),
  staleDocs: say("Documents that have gone stale", "已过时的文档"),
  staleHelp: say(
    "Names, files and endpoints that a document mentions and the code does not have.",
    "文档中提到、而代码里已找不到的名称、文件和接口。",
  ),
  noStale: say(
    (count: number) => `No stale mention in the ${count} documents checked.`,
    (count) => `已检查 ${count} 篇文档，没有发现过时的引用。`,
  ),
  staleColumns: say(["Document", "Kind", "Mentions", "Perhaps now"], ["文档", "类型", "提到", "可能已改为"]),
  unanswered: say("Questions that found nothing", "没有结果的提问"),
  unansweredHelp: say(
    "They show what to document next. The list empties when the server restarts.",
    "它们提示了接下来该补哪些文档。服务重启后清空。",
  ),
  noUnanswered: say("None since the server started.", "服务启动以来还没有。"),
  unansweredColumns: say(["Question", "Knowledge base", "Tool", "Times", "Last asked"], [
    "问题",
    "知识库",
    "工具",
    "次数",
    "最近一次",
  ]),

  connectTitle: say("Connect an agent", "接入智能体"),
  address: say("MCP address", "MCP 地址"),
  replaceToken: say("Replace YOUR_TOKEN with your own token.", "请把 YOUR_TOKEN 换成你自己的令牌。"),
  loopback: say(
    "This address works on this machine only. For colleagues, open this page by the server's network address.",
    "此地址仅本机可用。给同事用时，请通过服务器的网络地址打开本页。",
  ),
  clientSteps: say({
    claude: "Run this in a terminal, then check with /mcp.",
    cursor: "Add this to ~/.cursor/mcp.json.",
    codex: "Add this to ~/.codex/config.toml.",
    vscode: "Add this to .vscode/mcp.json.",
    cherry: "In Settings → MCP, add a server by importing this JSON.",
    dify: "In Tools → MCP, add an HTTP server with these values.",
    curl: "Every tool is also a GET route.",
  }, {
    claude: "在终端运行，然后用 /mcp 检查。",
    cursor: "加入 ~/.cursor/mcp.json。",
    codex: "加入 ~/.codex/config.toml。",
    vscode: "加入 .vscode/mcp.json。",
    cherry: "在“设置 → MCP”中添加服务器，导入这段 JSON。",
    dify: "在“工具 → MCP”中添加 HTTP 服务，填入以下内容。",
    curl: "每个工具同时也是一个 GET 接口。",
  }),
  skillStep: say("To add the /ewankb-server-query skill:", "安装 /ewankb-server-query 技能："),
  noTools: say(
    "If a client shows no tools, this names the step that fails:",
    "如果客户端显示没有工具，这条命令会指出哪一步出了问题：",
  ),
};

/** Such as "3 minutes ago". */
export function timeAgo(seconds: number): string {
  const units = [["day", 86_400], ["hour", 3_600], ["minute", 60]] as const;
  const [unit, length] = units.find(([, length]) => seconds >= length) ?? ["second", 1];
  return new Intl.RelativeTimeFormat(language).format(-Math.floor(Math.max(0, seconds) / length), unit);
}
