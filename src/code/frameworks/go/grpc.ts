/** gRPC in Go: the types that serve a service, and the calls of its clients. The generated code may be absent. */

import type { Expression } from "../../resolving/expression.ts";
import { Flow } from "../../resolving/flow.ts";
import { type Declared, isCallable, isTest, membersIn } from "../../resolving/program.ts";
import { ownType, type Type } from "../../resolving/types.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";

const REGISTERS = /^Register(\w+?)(?:HTTP)?Server$/;
const BASE = /^Unimplemented(\w+)Server$/;
const CLIENT = /^(?:New)?(\w+?)Client$/;
/** A well-known library's client is no service of the system's. */
const GENERATED_PACKAGE = /pb|proto|grpc|rpc|\/api\/|\/gen\//;

export const goGrpc: Framework = {
  name: "gRPC for Go",
  languages: ["go"],
  read(code) {
    if (!code.importsAny(/grpc|zrpc/)) return;
    const flow = code.resolver.shared(Flow);
    for (const call of code.calls(REGISTERS)) {
      const server = isTest(call.scope) ? undefined : call.argument(1);
      for (const { type } of server ? [server, ...flow.sourcesOf(server)] : []) {
        provide(code, REGISTERS.exec(call.name)![1]!, type);
      }
    }
    for (const symbol of code.symbols) {
      const service = BASE.exec(symbol.symbol.name)?.[1];
      if (service && symbol.symbol.kind === "field" && !isTest(symbol)) provide(code, service, ownType(symbol.owner!));
    }
    const served = code.facts("rpc", "provides").map(({ key }) => key.split(".")[1]!);
    const declared = code.symbols.filter(isStub).map(({ symbol }) => symbol.name);
    const made = code.calls(/^New\w+Client$/).flatMap(({ continuations }) => continuations.map(({ name }) => name));
    for (const call of code.calls(...new Set([...served, ...declared, ...made]))) {
      const service = serviceOf(code, call);
      if (service) code.consume("rpc", { key: `${service}.${call.name}`, symbol: call.scope, line: call.line });
    }
  },
};

function provide(code: Codebase, service: string, type: Type): void {
  for (const { declared } of code.resolver.types.lineage(type)) {
    if (declared?.symbol.kind !== "class" || BASE.test(declared.symbol.name)) continue;
    for (const symbol of membersIn(declared).filter(isCallable)) {
      const { name, parameters = [] } = symbol.symbol;
      const isRemote = /^\p{Lu}/u.test(name) && parameters.length <= 2 &&
        parameters.some(({ type }) => /^context\.Context$|Server(<.*>)?$/.test(type!));
      if (isRemote) code.provide("rpc", { key: `${service}.${name}`, symbol });
    }
  }
}

function isStub({ symbol }: Declared): boolean {
  return symbol.parameters?.at(-1)?.type === "grpc.CallOption";
}

function serviceOf(code: Codebase, call: Expression, unwraps = true): string | undefined {
  const { target, receiver } = call;
  if (!target) {
    return GENERATED_PACKAGE.test(receiver?.type.library ?? "") ? CLIENT.exec(receiver!.type.name)?.[1] : undefined;
  }
  if (!isStub(target)) return undefined;
  if (target.file.outline.path.endsWith(".pb.go")) return CLIENT.exec(target.owner!.symbol.name)?.[1];
  // go-zero wraps each client in an interface of its own.
  const wrapped = unwraps
    ? code.resolver.shared(Flow).implementationsOf(target).flatMap((each) => code.usesIn(each))
    : [];
  return wrapped.filter(({ name }) => name === call.name).map((inner) => serviceOf(code, inner, false)).find(Boolean) ??
    CLIENT.exec(target.owner!.symbol.name)?.[1];
}
