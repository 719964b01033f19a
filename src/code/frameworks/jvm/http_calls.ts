/** Requests that code makes: by RestTemplate, WebClient, RestClient, Hutool, OkHttp, Apache, the JDK, Ktor and MockMvc. */

import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import { HTTP_METHOD } from "../../languages/java/values.ts";
import { has } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { isTest } from "../../resolving/program.ts";
import { inCallContexts } from "../call_contexts.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { imports, packageOf } from "./annotations.ts";
import { Components } from "./components.ts";
import { textsWithSettings, textWithSettings } from "./placeholders.ts";

interface Request {
  url: Expression | undefined;
  method: string | undefined;
  /** The object that may know the start of the URL. */
  client?: Expression;
}

/** Finds one library's calls, and reads one of them, perhaps as a caller of its function runs it. */
interface Library {
  calls(code: Codebase): Expression[];
  read(call: Expression): Request;
}

const VERB = /^(?:create|Http)?(get|post|put|delete|patch|head|options)/i;
const VERBS = ["get", "post", "put", "delete", "patch", "head"];
const REST_TEMPLATE_CALL = /^((get|post|patch)For(Object|Entity|Location)|headForHeaders|exchange|execute|put|delete)$/;
const FLUENT_CLIENT = /^(WebClient|RestClient|WebTestClient)$/;
const UNKNOWN_START = /^(?:https?:\/\/)?(?:\$?\{[^{}]*\}:?)+(?=\/|$)|^\$?\{[^{}]*\}/;

function verbOf(call: Expression | undefined): string | undefined {
  return VERB.exec(call?.name ?? "")?.[1]?.toUpperCase();
}

/** `HttpMethod.POST`, or the text of one. */
function methodIn(argument: Expression | undefined): string | undefined {
  return [argument?.evaluated.name, argument?.constant].find((name) => name && HTTP_METHOD.test(name));
}

/** The HTTP method that one of a builder's calls sets. */
function methodOfChain(call: Expression): string | undefined {
  return [...call.receivers, ...call.continuations].map((step) =>
    step.name === "method"
      ? methodIn(step.argument(0))
      : HTTP_METHOD.test(step.name.toUpperCase())
      ? verbOf(step)
      : undefined
  ).find(Boolean);
}

function isOn(call: Expression | undefined, type: RegExp): boolean {
  return call?.receiver !== undefined && !call.target &&
    call.resolver.types.ancestor(call.receiver.type, type) !== undefined;
}

function startsAt(call: Expression, type: RegExp): boolean {
  return call.receivers.some(({ type: { name, declared } }) => !declared && type.test(name));
}

const LIBRARIES: readonly Library[] = [
  {
    calls: (code) => code.calls(REST_TEMPLATE_CALL).filter((call) => isOn(call, /Rest(Template|Operations)$/)),
    read: (call) => ({
      url: call.argument(0, "url"),
      method: verbOf(call) ?? methodIn(call.argument(1, "method")),
      client: call.receiver,
    }),
  },
  {
    calls: (code) =>
      code.calls("uri").filter((call) => startsAt(call, FLUENT_CLIENT) || call.path.includes("uilder.build.")),
    read: (call) => ({ url: call.argument(0), method: methodOfChain(call.receiver!), client: call.receiver!.receiver }),
  },
  {
    calls: (code) =>
      code.calls(...VERBS, "createGet", "createPost", "createRequest", "downloadString", "downloadBytes")
        .filter((call) =>
          call.receiver?.use?.form === "read" &&
          /^(Http(Util|Request)|RequestEntity|Unirest)$/.test(call.receiver.name) && !call.receiver.target
        ),
    read: (call) =>
      call.name === "createRequest"
        ? { url: call.argument(1), method: methodIn(call.argument(0)) }
        : { url: call.argument(0), method: verbOf(call) ?? "GET" },
  },
  {
    calls: (code) =>
      code.calls("url", "uri", "newBuilder").filter((call) =>
        call.arguments.length > 0 && imports(call, /^(okhttp3|java\.net\.http)/) &&
        /Request\.(newBuilder|Builder)|^Builder\./.test(call.path)
      ),
    read: (call) => ({ url: call.argument(0), method: methodOfChain(call) ?? "GET" }),
  },
  {
    calls: (code) => code.uses("new", /^Http(Get|Post|Put|Delete|Patch|Head)$/).filter(({ target }) => !target),
    read: (call) => ({ url: call.argument(0), method: verbOf(call) }),
  },
  {
    calls: (code) =>
      code.calls(...VERBS).filter((call) => {
        if (!isTest(call.scope)) return call.scope.file.outline.language === "kotlin" && isOn(call, /^HttpClient$/);
        if (call.receiver) return /^(MockMvcRequestBuilders|mockMvc)$/.test(call.receiver.name);
        return packageOf(call).endsWith("RequestBuilders") || imports(call, /\.MockMvcRequestBuilders$/);
      }),
    read: (call) => ({ url: call.argument(0), method: verbOf(call) }),
  },
];

export const httpCalls: Framework = {
  name: "HTTP clients on the JVM",
  languages: JVM_LANGUAGES,
  read(code) {
    for (const library of LIBRARIES) {
      for (const call of library.calls(code)) {
        const read = (each: Expression): { urls: string[]; method: string | undefined } => {
          const request = library.read(each);
          return { urls: urlsOf(code, request).filter(hasPath), method: request.method };
        };
        const contexts = inCallContexts(call, (each) => {
          const result = read(each);
          return result.urls.length > 0 && !result.urls.some(isOpenEnded) ? result : undefined;
        });
        for (const { site, result } of contexts.length > 0 ? contexts : [{ site: call, result: read(call) }]) {
          for (const url of result.urls) {
            const key = url.replace(UNKNOWN_START, "").replaceAll("${", "{");
            // Without a host it may be any company's server, unless a test is calling its own.
            const certainty = key.includes("://") || isTest(site.scope) ? "resolved" : "guessed";
            code.consume("http", { key, method: result.method, symbol: site.scope, line: site.line, certainty });
          }
        }
      }
    }
  },
};

function pathOf(url: string): string {
  return url.replace(UNKNOWN_START, "").replace(/^\w+:\/\/[^/]*/, "").split("?", 1)[0]!;
}

function hasPath(url: string): boolean {
  return /\p{L}/u.test(pathOf(url).replace(/\{[^{}]*\}/g, ""));
}

/** As in `"/api" + path`, where the caller has the rest. */
function isOpenEnded(url: string): boolean {
  return /[^/]\{\}$/.test(pathOf(url));
}

function urlsOf(code: Codebase, { url, client }: Request): string[] {
  if (!url) return [];
  const { direct } = url;
  const made = /^UR[IL]$/.test(direct.name) && direct.use?.form === "new" ? direct.argument(0) : undefined;
  const given = has(direct.value, "arity") ? direct.sibling(direct.value.returning ?? null) : made ?? url;
  const base = client && baseUrlOf(code, client);
  return textsWithSettings(code, given).map((text) =>
    base && !/^(\w+:\/\/|\$?\{)/.test(text) ? `${base.replace(/\/$/, "")}/${text.replace(/^\//, "")}` : text
  );
}

function baseUrlOf(code: Codebase, client: Expression): string | undefined {
  const made = code.resolver.shared(Components).valueOf(client);
  const setting = made.receivers.find(({ name, arguments: given }) =>
    /^(baseUrl|rootUri|create)$/.test(name) && given.length === 1
  );
  return textWithSettings(code, setting?.argument(0));
}
