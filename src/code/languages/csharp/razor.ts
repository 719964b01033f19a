/** A Razor component or view: one symbol for the file, which uses what its markup names and owns its members. */

import { Parser } from "htmlparser2";
import type { Outline, OutlineSymbol } from "../../outline.ts";
import { Recorder } from "../../parsing/recorder.ts";
import { addServerCode, parseWrapped } from "../../parsing/server_code.ts";
import { addText, oneLine, type SourceText, type Span } from "../../parsing/source_text.ts";
import { childOfType, field, type Syntax } from "../../parsing/syntax.ts";
import { type Parse, withParser } from "../../parsing/tree_sitter.ts";
import type { Outliner, ViewReader } from "../language.ts";
import { importOf } from "./names.ts";
import { DeclarationReader } from "./outline.ts";
import { type RazorPart, razorParts } from "./razor_code.ts";
import { allBranches, loadParser } from "./syntax.ts";

export const loadOutliner: () => Promise<Outliner> = withParser(loadParser, outlineRazor);

function outlineRazor(parse: Parse, source: SourceText, path: string): Outline {
  const recorder = new Recorder(source);
  const name = path.slice(path.lastIndexOf("/") + 1, path.lastIndexOf("."));
  const component = recorder.declare("component", name, { start: 0, end: source.text.length });
  const parts = razorParts(source.text);
  component.modifiers = ["partial"];
  const markup = parts.map((part) => part.kind === "text" || part.kind === "tag" ? source.of(part) : " ");
  addVisibleText(component, markup.join(""));
  return readCode(parse, recorder, component, parts);
}

export const loadViewReader: () => Promise<ViewReader> = withParser(loadParser, addRazorCode);

/** Adds the C# of a .cshtml view to its outline as a template. */
function addRazorCode(parse: Parse, outline: Outline, source: SourceText): void {
  addServerCode(outline, source, "csharp", (recorder, code) => {
    const parts = razorParts(source.text).filter(({ kind }) => kind !== "tag");
    outline.imports.push(...readCode(parse, recorder, code, parts).imports);
  });
}

function readCode(parse: Parse, recorder: Recorder, component: OutlineSymbol, parts: RazorPart[]): Outline {
  const { source } = recorder;
  const reader = new DeclarationReader(recorder);
  const ofKind = (...kinds: RazorPart["kind"][]): RazorPart[] => parts.filter(({ kind }) => kinds.includes(kind));
  const parsed = (before: string, span: Span, after: string): Syntax[] =>
    allBranches(parseWrapped(parse, before, source.of(span), span.start, after));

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
    // The members are read first, so that the markup's variables are not in their scope.
    for (const part of ofKind("code", "head", "tag")) {
      if (part.kind === "tag") recorder.use("render", source.of(part), part.start);
      else if (part.kind === "head") readHead(reader, recorder, parsed("", part, "{}")[0]);
      else if (source.of(part).trimEnd().endsWith(";") || source.text[part.start - 1] === "{") {
        for (const node of parsed("", part, "")) reader.body.read(node);
      } else reader.body.read(field(parsed("_ = ", part, ";")[0]?.children[0], "right"));
    }
  });
  return reader.finish();
}

/** A loop's variable stays in scope, since the loop's body is markup that is read later. */
function readHead({ body }: DeclarationReader, recorder: Recorder, head: Syntax | undefined): void {
  if (head?.type !== "foreach_statement") {
    const declaration = childOfType(head, "variable_declaration");
    for (const node of declaration ? head!.children : [head]) body.read(node);
  } else recorder.local(recorder.source.of(field(head, "left")), { elementOf: body.read(field(head, "right")) });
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
