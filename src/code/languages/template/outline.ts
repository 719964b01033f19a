/** A template or a plain page: its labels, its scripts, and the addresses in its forms and links. */

import { Parser } from "htmlparser2";
import { posix } from "node:path";
import { lowerBound } from "../../../text/sorted.ts";
import type { Outline, Use, Value } from "../../outline.ts";
import { concatenation } from "../../parsing/recorder.ts";
import { moduleName, SourceText, type Span } from "../../parsing/source_text.ts";
import type { Syntax } from "../../parsing/syntax.ts";
import { handlerIn } from "../script/jsx.ts";
import { OWN_SCRIPT, pascalCase } from "../script/names.ts";
import { parseEmbedded, parseScript } from "../script/parser.ts";
import { ScriptReader } from "../script/reader.ts";
import { readServerCode } from "./server_code.ts";
import { type ServerTag, serverTags, withoutTags } from "./server_tags.ts";

interface Attribute extends Span {
  name: string;
  /** Of an event handler. */
  syntax?: Syntax;
}

type Event =
  | { type: "open"; tag: string; start: number; attributes: Attribute[] }
  | { type: "close" }
  | { type: "text" | "comment"; span: Span };

const MINI_PROGRAM = /\.(wxml|axml)$/i;
const KEPT_ATTRIBUTE =
  /^((th:)?(form)?(action|method)|(th:)?href|(data-)?hx-(get|post|put|patch|delete)|asp-(action|controller|area|page|route)|[\w:-]*(url|endpoint|[:-]method))$/;
const EVENT = /^((th:)?on[a-z]+|@[\w.-]+|v-on:.*)$/;
const MINI_PROGRAM_EVENT = /^(bind|catch|on):?\w+$/;
const INCLUDE =
  /^(th:(replace|insert|include)|layout:decorat(e|or))$|^(jsp:include page|partial name|include (file|src))$/;
const SCRIPT_TYPE = /^(|module|(text|application)\/(x-)?(java|ecma)script|text\/babel)$/i;

export function outlineTemplate(original: SourceText, path: string): Outline {
  const tags = serverTags(original.text, /\.(cshtml|blade\.php)$/i.test(path));
  const source = new SourceText(withoutTags(original.text, tags));
  const reader = new ScriptReader(source, "component", moduleName(path.replace(/\.blade(?=\.php$)/, "")));
  return reader.outline(() => new PageReader(reader, tags, path).read());
}

/** The markup as a flat list, and the places of its inline scripts. */
function scan(text: string): { events: Event[]; scripts: Span[] } {
  const [events, scripts]: [Event[], Span[]] = [[], []];
  let attributes: Attribute[] = [];
  let inside: "script" | "style" | undefined;
  const span = (): Span => ({ start: parser.startIndex, end: parser.endIndex + 1 });
  const parser: Parser = new Parser({
    onopentagname: () => void (attributes = []),
    onattribute(name, value): void {
      const start = text.indexOf(value, parser.startIndex + name.length);
      attributes.push({ name, start, end: start + value.length });
    },
    onopentag(tag, { type = "" }): void {
      inside = tag === "script" && SCRIPT_TYPE.test(type) ? tag : tag === "style" ? tag : undefined;
      events.push({ type: "open", tag, start: parser.startIndex, attributes });
    },
    onclosetag(): void {
      inside = undefined;
      events.push({ type: "close" });
    },
    ontext(): void {
      if (inside === "script") scripts.push(span());
      else if (!inside) events.push({ type: "text", span: span() });
    },
    oncomment: () => void events.push({ type: "comment", span: span() }),
  }, { decodeEntities: false, recognizeSelfClosing: true });
  parser.end(text);
  return { events, scripts };
}

class PageReader {
  readonly #reader: ScriptReader;
  /** Those that print something. */
  readonly #outputs: ServerTag[];
  readonly #tags: readonly ServerTag[];
  readonly #path: string;
  readonly #isMiniProgram: boolean;

  constructor(reader: ScriptReader, tags: readonly ServerTag[], path: string) {
    this.#reader = reader;
    this.#tags = tags;
    this.#outputs = tags.filter(({ kind }) => kind === "output");
    this.#path = path;
    this.#isMiniProgram = MINI_PROGRAM.test(path);
  }

  read(): void {
    const reader = this.#reader;
    const { source, recorder, labels, root } = reader;
    const { events, scripts } = scan(source.text);
    if (this.#isMiniProgram) {
      reader.imports.push({ local: OWN_SCRIPT, from: `./${posix.parse(this.#path).name}`, name: "default" });
    }
    for (const tag of this.#tags) {
      if (tag.kind === "comment") recorder.comment(tag.code.trim());
      else recorder.bind(`#${tag.start}`, readServerCode(recorder, tag));
    }
    reader.interpolated = (span) => this.#interpolated(span);
    reader.statements(scripts.flatMap((span) => parseScript(source.text, span)), true);
    const handlers = events.flatMap((event) => event.type === "open" ? event.attributes : [])
      .filter(({ name }) => (this.#isMiniProgram ? MINI_PROGRAM_EVENT : EVENT).test(name));
    for (const handler of handlers) handler.syntax = parseEmbedded(source.text, handler, "js", true);
    reader.markup = { hasImplicitThis: this.#isMiniProgram };
    const open: { attributes: Attribute[]; firstLabel: number }[] = [];
    for (const event of events) {
      if (event.type === "text") labels.add(root, source.of(event.span).replace(/_{3,}|<[^<>]*>/g, " "));
      else if (event.type === "comment") recorder.comment(source.of(event.span).slice(4, -3).trim());
      else if (event.type === "open") {
        open.push({ attributes: event.attributes, firstLabel: labels.position });
        this.#element(event.tag, event.start, event.attributes);
      } else {
        const { attributes = [], firstLabel = 0 } = open.pop() ?? {};
        labels.describe(attributes.flatMap(({ syntax }) => handlerIn(reader, syntax)), firstLabel);
      }
    }
  }

  #element(tag: string, start: number, attributes: readonly Attribute[]): void {
    const reader = this.#reader;
    const { source, recorder, labels, root } = reader;
    const named: NonNullable<Use["named"]> = [];
    const helper = (name: string, value: Value): void => {
      recorder.useAt(recorder.use("call", name, start, null)).arguments = [value];
    };
    const valueOf = (attribute: Span): Value => this.#interpolated(attribute) ?? source.of(attribute);
    for (const attribute of attributes) {
      const { name } = attribute;
      const text = source.of(attribute);
      if (attribute.syntax) reader.read(attribute.syntax);
      else if (KEPT_ATTRIBUTE.test(name)) {
        named.push([name.replace(/^th:/, ""), valueOf(attribute), source.lineAt(attribute.start)]);
      } else if (INCLUDE.test(name) || INCLUDE.test(`${tag} ${name}`)) {
        helper("include", text.replace(/^~\{|::.*|\}$/gs, "").trim());
      } else if (tag === "script" && /^(th:)?src$/.test(name)) {
        const file = /[\w.-]+\.js\b/.exec(this.#tagsIn(attribute).map(({ code }) => code).join() + text.slice(-200));
        if (file) reader.imports.push({ local: `script ${file[0]}`, from: file[0], name: "*" });
      } else if (name === "name" && text === "_method") {
        helper("method", source.of(attributes.find(({ name }) => name === "value")));
      } else labels.addIfVisible(root, text.replace(/_{3,}/g, " "), name);
    }
    if (tag.startsWith("x-")) helper("include", `components.${tag.slice(2)}`);
    else if (this.#isMiniProgram && tag.includes("-")) recorder.use("render", pascalCase(tag), start, recorder.self);
    if (named.length > 0 || tag === "form") recorder.useAt(recorder.use("render", tag, start, null)).named = named;
  }

  #tagsIn({ start, end }: Span): ServerTag[] {
    const outputs = this.#outputs;
    const firstFrom = (at: number): number => lowerBound(outputs.length, (index) => outputs[index]!.start < at);
    return outputs.slice(firstFrom(start), firstFrom(end));
  }

  #interpolated(span: Span): Value | undefined {
    const { source, recorder } = this.#reader;
    const tags = this.#tagsIn(span);
    if (tags.length === 0) return undefined;
    let at = span.start;
    const parts = tags.flatMap(({ start, end }) => {
      const before = source.text.slice(at, start);
      at = end;
      return [before, recorder.lookUp(`#${start}`) ?? null];
    });
    return concatenation([...parts, source.text.slice(at, span.end)]);
  }
}
