/** A Razor component or view: one symbol for the file, which uses what its markup names and owns its members. */

import { Parser } from "htmlparser2";
import type { Outline, OutlineSymbol } from "../../outline.ts";
import { Recorder } from "../../parsing/recorder.ts";
import { addText, oneLine, SourceText, type Span } from "../../parsing/source_text.ts";
import { childOfType, field, type Parse, type Syntax } from "../../parsing/syntax.ts";
import { importOf } from "./names.ts";
import { DeclarationReader } from "./outline.ts";
import { type RazorPart, razorParts } from "./razor_code.ts";
import { allBranches, loadParser } from "./syntax.ts";

export async function outlineRazor(source: SourceText, path: string): Promise<Outline> {
  const parse = await loadParser();
  const recorder = new Recorder(source);
  const reader = new DeclarationReader(recorder);
  const name = path.slice(path.lastIndexOf("/") + 1, path.lastIndexOf("."));
  const component = recorder.declare("component", name, { start: 0, end: source.text.length });
  component.modifiers = ["partial"];
  const parts = razorParts(source.text);
  const ofKind = (...kinds: RazorPart["kind"][]): RazorPart[] => parts.filter(({ kind }) => kinds.includes(kind));
  const parsed = (before: string, span: Span, after: string): Syntax[] =>
    parseWrapped(parse, source, before, span, after);

  function readDirective(directive: string, span: Span): void {
    const text = source.of(span).trim().replace(/;$/, "");
    const using = directive === "using" && importOf(`using ${text}`);
    if (using) reader.outline.imports.push(using);
    if (directive === "namespace") reader.outline.namespace = text;
    if (directive === "inherits" || directive === "implements") (component.supertypes ??= []).push(text);
    if (directive === "page") {
      recorder.argument(recorder.use("annotation", "@page", span.start), () => text.replace(/^"|"$/g, ""));
    }
    if (directive === "attribute") {
      for (const node of parsed("", span, " class C {}")) reader.body.readAttributes(node);
    }
    if (directive !== "inject" && directive !== "model") return;
    const space = directive === "model" ? text.length : text.lastIndexOf(" ");
    const member = recorder.declare("field", text.slice(space + 1) || "Model", span);
    Object.assign(member, { type: text.slice(0, space), signature: oneLine(`@${directive} ${text}`) });
  }

  recorder.within(component, () => {
    for (const part of parts) if (part.kind === "directive") readDirective(part.name, part);
    for (const part of ofKind("members")) {
      reader.readMembers(field(parsed("class C {", part, "\n}")[0], "body")?.children ?? []);
    }
    // A block goes last in the file more often than not, so the markup's variables never hide a member's names.
    for (const part of ofKind("code", "head", "tag")) {
      if (part.kind === "tag") recorder.use("render", source.of(part), part.start);
      else if (part.kind === "head") readHead(reader, recorder, parsed("", part, "{}")[0]);
      else if (source.of(part).trimEnd().endsWith(";") || source.text[part.start - 1] === "{") {
        for (const node of parsed("", part, "")) reader.body.read(node);
      } else reader.body.read(field(parsed("_ = ", part, ";")[0]?.children[0], "right"));
    }
  });
  addVisibleText(
    component,
    ofKind("text", "tag").map((part) => (part.kind === "tag" ? "<" : "") + source.of(part)).join(" ").replaceAll(
      " <",
      "<",
    ),
  );
  return reader.finish();
}

/** A loop's variable stays in scope, since the loop's body is markup that is read later. */
function readHead({ body }: DeclarationReader, recorder: Recorder, head: Syntax | undefined): void {
  if (head?.type !== "foreach_statement") {
    const declaration = childOfType(head, "variable_declaration");
    for (const node of declaration ? head!.children : [head]) body.read(node);
  } else recorder.local(recorder.source.of(field(head, "left")), { elementOf: body.read(field(head, "right")) });
}

/** Parses a part of the file between two texts that make it whole. The nodes have the file's positions. */
function parseWrapped(parse: Parse, source: SourceText, before: string, span: Span, after: string): Syntax[] {
  const text = before + source.of(span) + after;
  const shift = span.start - before.length;
  const moved = (node: Syntax): Syntax => ({
    ...node,
    start: node.start + shift,
    end: node.end + shift,
    children: node.children.map(moved),
  });
  return allBranches(parse(new SourceText(text), { start: 0, end: text.length }).children).map(moved);
}

function addVisibleText(component: OutlineSymbol, markup: string): void {
  let element = "";
  new Parser({
    onopentagname: (name) => element = name,
    onclosetag: () => element = "",
    ontext(text) {
      if (element !== "script" && element !== "style" && /\p{L}{2}/u.test(text)) {
        addText(component, "labels", oneLine(text));
      }
    },
  }).end(markup);
}
