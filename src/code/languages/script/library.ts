/** What is known of the language's own library and of the usual ones: which of their functions hand a value through. */

import { has } from "../../outline.ts";
import type { Expression } from "../../resolving/expression.ts";
import { elementOf, lambdaType, libraryType, ownType, type Type, UNKNOWN } from "../../resolving/types.ts";
import { resultOf } from "./options.ts";

/** Types that have the members of their first argument, perhaps behind `await`, `.value` or `.current`. */
export const TRANSPARENT_TYPES = new RegExp(
  "^(Promise(Like)?|Awaited|Readonly|Partial|Required|NonNullable|Omit|Pick|InstanceType|" +
    "(Shallow|Computed|Maybe|Unwrap)?Ref|(Mutable)?RefObject|Reactive)$",
);
/** They return their first argument, or what it returns, for all that matters here. */
const HANDS_THROUGH = new RegExp(
  "^(ref|shallowRef|reactive|shallowReactive|readonly|computed|unref|toRaw|toValue|markRaw|toRefs|storeToRefs|" +
    "useRef|useMemo|useLocalObservable|useLocalStore|observable|freeze|cloneDeep|deepClone|encodeURI(Component)?|String)$",
);
/** Properties and methods that lead to the value itself. */
const SAME_VALUE = /^(value|current|getState|actions|default|bind)$/;
const TAKES_ELEMENTS = /^(forEach|map|flatMap|filter|find(Last)?(Index)?|some|every|sort)$/;
const SAME_LIST = /^(filter|slice|sort|reverse|concat|values|toSorted|toReversed)$/;
const ONE_ELEMENT = /^(find|findLast|at|pop|shift|get)$/;
const COLLECTION = /^(\[\]|(Readonly)?(Array|Set|Map)|WeakMap|Iterable)$/;
const FILLS_IN = /^(replace|replaceAll|format|trim|toString|toUpperCase|toLowerCase)$/;
export const BUILT_INS = /^(window|document|console|process|localStorage|sessionStorage|location|history|uni|wx)$/;

/** The type that a library's call or property gives, where that is one of the project's. */
export function libraryResult(site: Expression, receiver: Type | undefined): Type | undefined {
  const { name, form } = site.use!;
  if (receiver && COLLECTION.test(receiver.name)) {
    return SAME_LIST.test(name) ? receiver : ONE_ELEMENT.test(name) ? elementOf(receiver) : undefined;
  }
  if (form === "call" && HANDS_THROUGH.test(name)) {
    const [[written], [given]] = [site.typeArguments, site.arguments];
    return written?.name ? written : given && resultOf(given).type;
  }
  if (form === "call" && /^(useState|inject|useContext|createContext)$/.test(name)) {
    const held = site.typeArguments[0] ?? site.arguments.at(name === "inject" ? 1 : 0)?.type ?? UNKNOWN;
    return name === "useState" ? libraryType("Tuple", held) : held;
  }
  if (form === "call" && name === "defineStore") return site.arguments[1] && resultOf(site.arguments[1]).type;
  if (form === "call" && name === "defineProps") return site.typeArguments[0];
  if (form === "call" && name === "useTemplateRef") return templateRef(site);
  return receiver && (receiver.declared || receiver.literal) && SAME_VALUE.test(name) ? receiver : undefined;
}

function templateRef(call: Expression): Type | undefined {
  const refs = call.scope.symbol.locals?.at(-1)?.value;
  return has(refs, "entries") ? call.sibling(refs).entry(call.argument(0)?.text ?? "")?.type : undefined;
}

export function libraryLambdaParameter(call: Expression, _argument: number, position: number): Type | undefined {
  const { name, receiver, target, scope } = call;
  // Zustand: the selector in `useCart((cart) => …)`, and `get` in `create((set, get) => …)`.
  if (target?.symbol.kind === "variable" && target.members && position === 0) return ownType(target);
  if (position === 1 && scope.symbol.kind === "variable" && /^(create\w*|persist|devtools|immer|)$/.test(name)) {
    return lambdaType(ownType(scope), 0);
  }
  if (!receiver || position > 0) return undefined;
  const { type } = receiver;
  if (name === "then") return type;
  return TAKES_ELEMENTS.test(name) && COLLECTION.test(type.name) ? elementOf(type) : undefined;
}

/** What a library's call comes to, as far as the text of a URL or a key goes. */
export function evaluateLibrary(site: Expression): Expression | undefined {
  const { name, form } = site.use!;
  const { receiver, arguments: given } = site;
  if (form === "read") {
    const isRef = name === "value" && receiver?.use?.form === "call" && HANDS_THROUGH.test(receiver.name);
    return isRef || (name === "value" && receiver?.target?.symbol.kind === "variable") ? receiver : undefined;
  }
  if (HANDS_THROUGH.test(name)) return given[0] && resultOf(given[0]);
  const { direct } = site;
  const values = direct.use!.arguments ?? [];
  if (name === "assign") return direct.sibling({ entries: values.map((value) => [null, value]) });
  if (!receiver) return undefined;
  if (name === "concat") return direct.sibling({ parts: [direct.use!.on!, ...values] });
  if (name === "join") {
    const list = receiver.direct;
    const separator = typeof values[0] === "string" ? values[0] : ",";
    if (!has(list.value, "items")) return undefined;
    return list.sibling({ parts: list.value.items.flatMap((item, at) => at > 0 ? [separator, item] : [item]) });
  }
  // `URL.replace(":id", id)` fills in a pattern.
  return FILLS_IN.test(name) ? receiver : undefined;
}
