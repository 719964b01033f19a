/** Turns targets and hops into what a reply shows, with their source lines. */

import type { Structure } from "../../code/structure/structure.ts";
import { NO_SYMBOL, type Subject, type Target } from "../../code/tracing/subject.ts";
import { clippedLine, type CodeLine } from "../../code/tracing/text_lines.ts";
import type { Direction, Hop } from "../../code/tracing/walk.ts";
import { baseName } from "../../files/paths.ts";
import type { SourceIndex } from "../../source/source_index.ts";
import { viewSymbol } from "../symbol_view.ts";
import type { OtherLink, TracedSymbol, TraceStep } from "./reply.ts";

const MORE_LINES = 5;

export class StepViews {
  readonly #structure: Structure;
  readonly #source: SourceIndex;
  readonly #direction: Direction;
  readonly #keyNames = new Map<number, string>();

  constructor(structure: Structure, source: SourceIndex, direction: Direction, subjects: readonly Subject[]) {
    this.#structure = structure;
    this.#source = source;
    this.#direction = direction;
    for (const { targets } of subjects) for (const { id, key } of targets) if (key) this.#keyNames.set(id, key.name);
  }

  target({ id, key }: Target): TracedSymbol {
    if (!key) return this.#symbol(id);
    return { ...atLine(id, key.name, key.path, key.line), kind: key.kind, summary: key.detail };
  }

  step({ id, from, depth, relation, certainty, callLine, moreLines, access, via }: Hop): TraceStep {
    const symbol = this.#symbol(id);
    const named = from === NO_SYMBOL ? undefined : this.#structure.nameOf(via ?? from);
    const lineAt = (line: number, path = symbol.path): string => this.#source.lines(path, line, line)[0] ?? "";
    const textAt = (line: number, path?: string): string => {
      const text = lineAt(line, path);
      return clippedLine(text, text.toLowerCase().indexOf((this.#keyNames.get(from) ?? named ?? "").toLowerCase()));
    };
    const isCallee = this.#direction === "callees";
    // The line before a write that continues a statement has the rest of what it does.
    const continues = !isCallee && depth === 1 && access === "writes" && /^\s*\./.test(lineAt(callLine));
    const allOthers = [...new Set([...continues ? [callLine - 1] : [], ...moreLines])];
    const others = allOthers.slice(0, MORE_LINES).sort((a, b) => a - b);
    return Object.assign(symbol, {
      from,
      from_symbol: this.#keyNames.get(from) ?? this.#structure.qualifiedNameOf(from),
      depth,
      relation,
      certainty,
      access,
      call_line: callLine,
      text: textAt(isCallee ? symbol.line : callLine),
      call_text: isCallee && relation !== "overrides" ? textAt(callLine, this.#structure.pathOf(from)) : undefined,
      more_lines: others.length === 0 ? undefined : others.map((line) => ({ line, text: textAt(line) })),
      more_lines_left_out: allOthers.length - others.length || undefined,
      via: via === undefined ? undefined : this.#structure.qualifiedNameOf(via),
    });
  }

  /** A line that holds a key outside any symbol. `place` gives it an id of its own. */
  lineStep({ path, line, text, column }: CodeLine, place: number): TraceStep {
    return {
      ...atLine(NO_SYMBOL - 1 - place, baseName(path), path, line),
      from: NO_SYMBOL,
      from_symbol: this.#keyNames.get(NO_SYMBOL)!,
      depth: 1,
      relation: "uses",
      certainty: "resolved",
      call_line: line,
      text: clippedLine(text, column),
    };
  }

  otherLink({ id, from, depth, relation, certainty, callLine }: Hop): OtherLink {
    const { symbol, path } = this.#symbol(id);
    return { id, symbol, path, from, depth, relation, certainty, call_line: callLine };
  }

  #symbol(id: number): TracedSymbol {
    const view = viewSymbol(this.#structure, id);
    const trigger = this.#structure.triggerOf(id);
    const label = trigger?.certainty === "guessed" ? `${trigger.label}?` : trigger?.label;
    return Object.assign(view, { symbol: view.symbol || baseName(view.path), trigger: label });
  }
}

function atLine(id: number, symbol: string, path: string, line: number): TracedSymbol {
  return {
    id,
    symbol,
    kind: "window",
    path,
    line,
    start_line: line,
    end_line: line,
    signature: "",
    summary: "",
    routes: [],
  };
}
