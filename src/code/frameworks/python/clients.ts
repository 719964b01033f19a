/** Python's calls to other services: requests, httpx and aiohttp; and both sides of gRPC. */

import { libraryBase, libraryName } from "../../languages/python/names.ts";
import type { Expression } from "../../resolving/expression.ts";
import { Flow } from "../../resolving/flow.ts";
import { isCallable, isTest, isType, membersIn } from "../../resolving/program.ts";
import { ownType } from "../../resolving/types.ts";
import type { Framework } from "../framework.ts";
import { inCallContexts } from "../call_contexts.ts";
import { hasPath } from "../urls.ts";
import { callsOf } from "./calls.ts";

const CLIENTS = /^(requests|httpx|aiohttp)\.((\w+\.)?(\w*[sS]ession|\w*Client)\.)?[a-z]+$/;
const SENDS = /^(get|post|put|patch|delete|head|request|stream)$/;

export const pythonRequests: Framework = {
  name: "Python HTTP clients",
  languages: ["python"],
  read(code) {
    if (!code.importsAny(/^(requests|httpx|aiohttp)/)) return;
    const read = (call: Expression): { urls: string[]; method?: string } | undefined => {
      const takesMethod = /^(request|stream)$/.test(call.name);
      const made = call.receiver ? code.resolver.shared(Flow).sourcesOf(call.receiver) : [];
      const base = made.map((client) => client.argument(-1, "base_url")?.text).find(Boolean)?.replace(/\/$/, "");
      const urls = call.argument(Number(takesMethod), "url")?.texts()
        .map((url) => base && !url.includes("://") ? `${base}/${url.replace(/^\//, "")}` : url)
        .filter(hasPath);
      const method = takesMethod ? call.argument(0, "method")?.constant : call.name;
      return urls?.length ? { urls, method: method?.toUpperCase() } : undefined;
    };
    for (const call of callsOf(code, SENDS).filter((each) => CLIENTS.test(libraryName(each)))) {
      for (const { result: { urls, method }, site } of inCallContexts(call, read)) {
        for (const key of urls) code.consume("http", { key, method, symbol: site.scope, line: site.line });
      }
    }
  },
};

/** The generated modules are not outlined, so their classes count as a library's. */
export const pythonGrpc: Framework = {
  name: "gRPC for Python",
  languages: ["python"],
  read(code) {
    const { resolver } = code;
    if (
      !code.files.some(({ outline }) => outline.imports.some(({ from, name }) => `${from} ${name}`.includes("_grpc")))
    ) return;
    for (const type of code.symbols.filter((each) => isType(each) && !isTest(each))) {
      const service = libraryBase(resolver, ownType(type), /_grpc\.\w+Servicer$/)?.name.replace(/Servicer$/, "");
      for (const symbol of service ? membersIn(type).filter(isCallable) : []) {
        const { name, parameters } = symbol.symbol;
        if (parameters?.length === 2 && !name.startsWith("_")) {
          code.provide("rpc", { key: `${service}.${name}`, symbol });
        }
      }
    }
    for (const call of code.calls(/^\p{L}/u)) {
      const [, service, method] = /_grpc\.(\w+)Stub\.(\w+)(?:\.future|\.with_call)?$/.exec(libraryName(call)) ?? [];
      if (service) code.consume("rpc", { key: `${service}.${method}`, symbol: call.scope, line: call.line });
    }
  },
};
