/** The server's codes and fixed phrases, as the reader's language has them. What is not here shows as it came. */

import type { ErrorCode } from "../../src/base/errors.ts";
import type { GapCause } from "../../src/files/gaps.ts";
import { say, translator } from "./translate.ts";

const ERRORS: Partial<Record<ErrorCode | "UNREACHABLE", string>> = say(
  {
    UNREACHABLE: "Check the network, any proxy, and that the server is running.",
    INVALID_ARGUMENT: "Correct the input and search again.",
    KB_NOT_FOUND: "Pick another knowledge base at the top of the page.",
    FILE_NOT_FOUND: "It may have been moved or renamed. Look for it in the tree, or search for its name.",
    KB_LOADING: "The knowledge base is still loading.",
    KB_UNAVAILABLE: "The knowledge base did not load. The Status page gives the cause.",
    UPSTREAM_UNAVAILABLE: "This knowledge base is on another server, which is not answering. Try again later.",
    REFRESH_FAILED: "The refresh failed, and what was last loaded is still served.",
  },
  {
    UNREACHABLE: "请检查网络和代理，并确认服务正在运行。",
    INVALID_ARGUMENT: "输入有误，请修改后再试。",
    UNAUTHORIZED: "令牌缺失、无效或已被撤销。",
    FORBIDDEN: "请求被拒绝：需要管理员令牌，或访问地址不在服务的信任列表中。",
    LOCAL_ONLY: "此服务只响应本机的请求。",
    PATH_REFUSED: "无法读取该文件：它已被隐藏、不在知识库内，或内容无法解析。",
    KB_NOT_FOUND: "找不到这个知识库，请在页面顶部选择其他知识库。",
    FILE_NOT_FOUND: "找不到该文件。它可能已移动或改名，请在目录中查找，或搜索文件名。",
    NOT_FOUND: "服务上没有这个接口，请刷新页面。",
    METHOD_NOT_ALLOWED: "该接口不接受这种请求方式，请检查代理的设置。",
    TOO_LARGE: "文件或输入的内容超过了大小上限。",
    RATE_LIMITED: "请求太频繁，请稍后重试。",
    CANCELLED: "请求已取消。",
    INTERNAL: "服务内部出错。请把追踪号告诉管理员。",
    REFRESH_FAILED: "重新加载失败，目前仍使用上一次加载的内容。",
    NOT_SUPPORTED: "该知识库所在的服务不支持此功能。",
    UPSTREAM_ERROR: "该知识库所在的服务返回了错误。",
    KB_LOADING: "知识库仍在加载。",
    KB_UNAVAILABLE: "知识库加载失败，原因见“状态”页。",
    WORKER_CRASHED: "知识库的工作线程已退出，正在重启，请稍后重试。",
    BUSY: "服务繁忙，请稍后重试。",
    TIMEOUT: "查询超时，请缩小范围后再试。",
    UPSTREAM_UNAVAILABLE: "该知识库在另一台服务器上，目前没有响应，请稍后重试。",
    LOOP_DETECTED: "远程知识库的配置形成了循环，请联系管理员。",
  } satisfies Record<ErrorCode | "UNREACHABLE", string>,
);

export function errorMeaning(code: string): string | undefined {
  return ERRORS[code as ErrorCode];
}

export const gapCause = translator(
  {
    skipped: "skipped",
    too_large: "too large",
    encoding: "in another encoding",
    unreadable: "cannot be read",
    not_parsed: "not parsed",
    partial: "read in part",
    pending: "not indexed yet",
  },
  {
    skipped: "已跳过",
    too_large: "超过大小上限（可调整 max_file_mb）",
    encoding: "编码不符，中文会乱码（可设置 encoding）",
    unreadable: "无法读取",
    not_parsed: "未能解析，只能按原文搜索",
    partial: "只读出了一部分",
    pending: "尚未索引，请稍候",
  } satisfies Record<GapCause, string>,
);

export const phrase = translator({}, {
  "The project's frame nearest the root cause": "本项目中最接近根因的栈帧",
  "The project's frame nearest the root cause, at other lines than in the trace":
    "本项目中最接近根因的栈帧（行号与堆栈不一致）",
  "A frame further out": "更外层的栈帧",
  "A frame further out, at other lines than in the trace": "更外层的栈帧（行号与堆栈不一致）",
  "Has the text of the message": "含有这条消息的原文",
  "No frame of this stack trace is in this KB's code.": "这段堆栈中没有任何一帧属于本知识库的代码。",
  "This domain lists no code, so all code was searched.": "该业务域没有列出代码，因此搜索了全部代码。",
  "Only the first 4000 characters were searched for.": "问题太长，只搜索了前 4000 个字符。",
  "The code index is not available; list_kbs says why.": "代码索引不可用，原因见“状态”页。",
  "The document index is not available; list_kbs says why.": "文档索引不可用，原因见“状态”页。",
  "This is a binary file, so it has no lines to show.": "这是二进制文件，没有可显示的内容。",
  "(not set in any file)": "（未在任何文件中设置）",
  "deleted, and the KB no longer has it": "已删除，知识库中也已不存在",
  "a new file, which the KB does not have yet": "新文件，知识库中还没有",
  "no such file in the KB": "知识库中没有这个文件",
  "neither its old nor its new text is in the file": "文件中既没有改动前的内容，也没有改动后的内容",
  "outside its known members": "改动不在已知的成员内",
  "no symbols to follow": "没有可追踪的符号",
});
