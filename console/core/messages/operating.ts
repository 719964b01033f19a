import { plural } from "../../../src/text/format.ts";
import { say } from "../translate.ts";

export const operating = {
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
    "They show what to document next. A question leaves the list once it is answered, and the list empties when the server restarts.",
    "它们提示了接下来该补哪些文档。问题得到回答后即移出，服务重启后清空。",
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
  notRefreshed: say((name: string) => `${name} could not be reloaded.`, (name) => `“${name}”未能重新加载。`),
  kbFailed: say(
    "It did not load, and answers nothing.",
    "加载失败，无法查询。请检查目录是否存在、是否可读，以及注册表中的配置。",
  ),
  kbOutdated: say(
    "The last reload failed, so earlier content is served.",
    "最近一次加载失败，目前提供的是之前的内容。",
  ),
  filesWith: say(
    (count: number, cause: string) => `${plural(count, "file")}: ${cause}`,
    (count, cause) => `${count} 个文件${cause}`,
  ),
  warnings: say((count: number) => plural(count, "warning"), (count) => `${count} 条警告（原文）`),
};
