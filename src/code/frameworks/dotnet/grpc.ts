/** gRPC's services and clients, whose generated classes are `Orders.OrdersBase` and `Orders.OrdersClient`. */

import { withoutAsync } from "../../languages/csharp/library.ts";
import { hasModifier } from "../../outline.ts";
import { isTest, membersIn } from "../../resolving/program.ts";
import type { Framework } from "../framework.ts";
import { concreteClasses, lineageOf } from "./dotnet.ts";

export const dotnetGrpc: Framework = {
  name: "gRPC for .NET",
  languages: ["csharp"],
  read(code) {
    for (const type of concreteClasses(code)) {
      const base = lineageOf(code, type).find(({ name }, height) => height > 0 && name.endsWith("Base"));
      for (const symbol of base ? membersIn(type) : []) {
        const { name, parameters } = symbol.symbol;
        if (!hasModifier(symbol.symbol, "override") || !parameters?.at(-1)?.type?.endsWith("ServerCallContext")) {
          continue;
        }
        code.provide("rpc", { key: `${base!.name.replace(/Base$/, "")}.${name}`, symbol });
      }
    }
    const isUsed = code.facts("rpc", "provides").length > 0 ||
      code.uses(undefined, "AddGrpcClient", "GrpcChannel").length > 0;
    for (const call of isUsed ? code.calls(/^\p{Lu}/u) : []) {
      const { name = "", library, declared } = call.receiver?.type ?? {};
      if (!name.endsWith("Client") || isTest(call.scope)) continue;
      const service = name.replace(/Client$/, "");
      const key = `${service}.${withoutAsync(call.name)}`;
      const isGenerated = (declared?.owner?.symbol.name ?? library?.split(".").at(-1)) === service;
      if (isGenerated || (!declared && code.providersOf("rpc", key).length > 0)) {
        code.consume("rpc", { key, symbol: call.scope, line: call.line });
      }
    }
  },
};
