/** Remote methods: Dubbo's and its like, and gRPC's servers and stubs. */

import { weakMemo } from "../../../base/weak_memo.ts";
import { JVM_LANGUAGES } from "../../languages/java/language.ts";
import { capitalised } from "../../languages/java/values.ts";
import { type FileOutline, hasModifier } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { type Declared, isCallable, isTest, isType, membersIn } from "../../resolving/program.ts";
import { ownType } from "../../resolving/types.ts";
import type { Codebase } from "../codebase.ts";
import type { Framework } from "../framework.ts";
import { imports, packageOf } from "./annotations.ts";
import { methodsOf } from "./routes.ts";

const GRPC_BASE = /^(\w+?)(Coroutine)?ImplBase$/;
const GRPC_STUB = /^(\w+?)(Blocking(V2)?|Future|Coroutine)?Stub$/;
const STUB_OPTION = /^(with[A-Z]\w*|getChannel|getCallOptions)$/;

/** `@Service` and `@Reference` are Dubbo's only where they are imported from it. */
function dubboAnnotations(code: Codebase, plain: string, ...names: string[]): Expression[] {
  const isDubbos = (annotation: Expression): boolean =>
    packageOf(annotation) ? /dubbo/.test(packageOf(annotation)) : imports(annotation, /dubbo\.config\.annotation$/);
  return [...code.annotations(...names), ...code.annotations(plain).filter(isDubbos)];
}

export const dubbo: Framework = {
  name: "Dubbo",
  languages: JVM_LANGUAGES,
  read(code) {
    const { types } = code.resolver;
    for (const { scope } of dubboAnnotations(code, "Service", "DubboService", "SofaService", "MotanService")) {
      if (!isType(scope) || isTest(scope)) continue;
      const interfaces = types.supertypesOf(scope).filter(({ declared }) => declared?.symbol.kind !== "class");
      for (const { method: { declared: symbol } } of methodsOf(code, scope)) {
        if (hasModifier(symbol.symbol, "private") || hasModifier(symbol.symbol, "abstract")) continue;
        for (const type of interfaces) {
          const isOffered = !type.declared || code.resolver.members.find(type, symbol.symbol.name).length > 0;
          if (isOffered) code.provide("rpc", { key: `${type.name}.${symbol.symbol.name}`, symbol });
        }
      }
    }
    const fields = new Set(
      dubboAnnotations(code, "Reference", "DubboReference", "SofaReference", "MotanReferer").map(({ scope }) => scope),
    );
    for (
      const { receiver, name, scope, line } of callsIn(
        code,
        new Set(fields.values().map(({ file }) => file.declared)),
      )
    ) {
      if (!receiver?.target || !fields.has(receiver.target)) continue;
      const key = `${code.resolver.members.declaredType(receiver.target).name}.${name}`;
      // The key does not tell overloads apart. Where the interface is in the source, the call itself does.
      const isOverloaded = code.resolver.members.find(receiver.type, name).length > 1;
      if (!isOverloaded) code.consume("rpc", { key, symbol: scope, line });
    }
  },
};

const usesGrpc = weakMemo(({ kind, imports, symbols }: FileOutline) =>
  kind !== "generated" &&
  (imports.some(({ from, name }) => /grpc/i.test(from) || /Grpc(Kt)?$/.test(name)) ||
    symbols.some(({ type, supertypes }) => type?.includes("Grpc.") || supertypes?.[0]?.endsWith("ImplBase")))
);

export const jvmGrpc: Framework = {
  name: "gRPC on the JVM",
  languages: JVM_LANGUAGES,
  read(code) {
    const written = code.files.filter(({ outline }) => usesGrpc(outline));
    for (const type of written.flatMap(({ declared }) => declared).filter((each) => isType(each) && !isTest(each))) {
      const [, service] = GRPC_BASE.exec(code.resolver.types.ancestor(ownType(type), GRPC_BASE)?.name ?? "") ?? [];
      for (const symbol of service ? membersIn(type).filter(isCallable) : []) {
        const { name, parameters = [], type: result = "" } = symbol.symbol;
        const streams = [result, ...parameters.map(({ type }) => type)].some((each) =>
          each?.includes("StreamObserver")
        );
        const isRemote = hasModifier(symbol.symbol, "override") || (streams && !hasModifier(symbol.symbol, "private"));
        if (isRemote) code.provide("rpc", { key: `${service}.${capitalised(name)}`, symbol });
      }
    }
    for (const call of callsIn(code, written.map(({ declared }) => declared))) {
      const service = STUB_OPTION.test(call.name) ? undefined : serviceOfStub(call.receiver);
      if (service) {
        code.consume("rpc", { key: `${service}.${capitalised(call.name)}`, symbol: call.scope, line: call.line });
      }
    }
  },
};

function serviceOfStub(value: Expression | undefined): string | undefined {
  const stub = value?.receivers.find(({ name }) => !STUB_OPTION.test(name));
  if (!stub) return undefined;
  const { name, declared } = stub.type;
  const isGenerated = !declared || /Grpc(Kt)?$/.test(declared.owner?.symbol.name ?? "");
  return /(\w+)Grpc\.new\w*Stub$/.exec(stub.path)?.[1] ?? (isGenerated ? GRPC_STUB.exec(name)?.[1] : undefined);
}

function callsIn({ resolver }: Codebase, files: Iterable<readonly Declared[]>): Expression[] {
  return [...files].flat().flatMap((scope) =>
    (scope.symbol.uses ?? []).flatMap(({ form, on }, index) =>
      (form === "call" || form === "reference") && on !== undefined ? resolver.expression(index, scope) : []
    )
  );
}
