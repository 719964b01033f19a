import { plural } from "../../../src/text/format.ts";
import { say } from "../translate.ts";

export const common = {
  views: say(
    { ask: "Ask", overview: "Overview", read: "Read", see: "See", status: "Status", connect: "Connect" },
    { ask: "提问", overview: "概览", read: "阅读", see: "图谱", status: "状态", connect: "接入" },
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
  tooLong: say(
    (limit: string) => `That text is too long. The limit is ${limit}.`,
    (limit) => `输入的内容太长，上限是 ${limit}。`,
  ),
  outcomes: say("How each knowledge base answered", "各知识库的应答情况"),
  answered: say("answered", "已应答"),
  answeredInText: say("answered in text, below", "以文本应答，见下方"),
  notAnswered: say("did not answer", "未应答"),
  mayMiss: say(
    (count: number) => `This may be incomplete: ${plural(count, "file")} could not be read in full.`,
    (count) => `结果可能不完整：有 ${count} 个文件未能完整读取。`,
  ),
  pastTheEnd: say("There is nothing this far down the list.", "已超出列表末尾。"),
  close: say("Close", "关闭"),
  shownOf: say(
    (shown: number, total: number) => `${shown} of ${total}`,
    (shown, total) => `共 ${total} 项，已显示 ${shown} 项`,
  ),
};
