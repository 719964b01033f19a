/** Outgoing requests in Go: net/http, resty, req, GoFrame's client and go-zero's. */

import type { Expression } from "../../resolving/expression.ts";
import type { Framework } from "../framework.ts";
import { inCallContexts } from "../call_contexts.ts";
import { hasPath } from "../urls.ts";
import { argumentsOf, isFrom, usesOf } from "./calls.ts";
import { chainOf } from "./queries.ts";
import { settingValues } from "./settings.ts";

const CLIENTS = /go-resty\/resty|resty\.dev|imroc\/req|gogf\/gf.*\/(gclient|g)$|go-zero\/rest\/httpc$/;
const VERB = /^(Get|Post|Put|Delete|Patch|Head)(Form|Content|Bytes|Var)?$/;
const BY_METHOD = /^(NewRequest(WithContext)?|Execute|Do|DoRequest)$/;

export const goRequests: Framework = {
  name: "Go HTTP clients",
  languages: ["go"],
  read(code) {
    const settings = settingValues(code);
    const names = new RegExp(`${VERB.source}|${BY_METHOD.source}`);
    const read = (call: Expression): { urls: string[]; method?: string } | undefined => {
      const given = argumentsOf(call);
      const verb = VERB.exec(call.name)?.[1];
      const base = chainOf(call, (each) => isFrom(each, CLIENTS), true)
        .find(({ name }) => /^(Set(Base|Host)URL|(Set)?Prefix)$/.test(name))?.argument(0)?.texts(settings)[0] ?? "";
      const urls = given[verb ? 0 : 1]?.texts(settings).map((url) => url.includes("://") ? url : base + url)
        .filter(hasPath);
      return urls?.length ? { urls, method: (verb ?? given[0]!.constant)?.toUpperCase() } : undefined;
    };
    const calls = [
      ...usesOf(code, /^net\/http$/, names).filter(({ receiver }) =>
        /^(package|(Default)?Client)$/.test(receiver!.type.name)
      ),
      ...usesOf(code, CLIENTS, names).filter((call) =>
        !isFrom(call, /frame\/g$/) || call.receivers.some(({ name }) => name === "Client")
      ),
    ];
    for (const { result: { urls, method }, site } of calls.flatMap((call) => inCallContexts(call, read))) {
      for (const key of urls) code.consume("http", { key, method, symbol: site.scope, line: site.line });
    }
  },
};
