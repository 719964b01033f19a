import type { Pace } from "../base/pace.ts";
import type { Gap } from "../files/gaps.ts";
import type { Change, Index } from "../files/indexing.ts";
import type { KbFiles } from "../files/kb_files.ts";
import { totalBytes } from "../files/manifest.ts";
import { loadLexicon } from "../text/lexicon.ts";
import { QuestionReader, type QuestionWord } from "../text/question_reader.ts";
import { saysWord } from "../text/wordings.ts";
import type { DocumentSnapshot } from "./build.ts";
import type { DocumentResults } from "./hits.ts";
import { type IndexedDocument, type Library, libraryOf } from "./library.ts";
import { DocumentQuery } from "./query.ts";
import { Scorer } from "./scorer.ts";
import { searchLibrary, type SearchOptions } from "./search.ts";

interface State {
  snapshot: DocumentSnapshot;
  library: Library;
  scorer: Scorer;
  reader: QuestionReader;
}

/** More than this is left to the builder, which has a thread of its own. */
const MAX_PATCHED_FILES = 64;
/** A document is masked and parsed without a rest, and queries wait meanwhile. */
const MAX_PATCHED_FILE_BYTES = 1024 * 1024;

/** A KB's documents, searched by passage. */
export class DocumentIndex implements Index {
  #state: State;

  private constructor(state: State) {
    this.#state = state;
  }

  static async open(snapshot: DocumentSnapshot, pace: Pace): Promise<DocumentIndex> {
    return new DocumentIndex(await stateOf(snapshot, pace));
  }

  get warnings(): readonly string[] {
    return this.#state.snapshot.domainList.warnings;
  }

  get gaps(): readonly Gap[] {
    return [...this.#state.library.problems.values()];
  }

  /** Why a file was skipped or is incomplete, if it was. */
  problemOf(path: string): string | undefined {
    return this.#state.library.problems.get(path)?.message;
  }

  /** In order of path. */
  get documents(): readonly IndexedDocument[] {
    return this.#state.library.documents;
  }

  get(path: string): IndexedDocument | undefined {
    return this.#state.library.byPath.get(path);
  }

  summary(): { documents: number; domains: string[] } {
    return { documents: this.documents.length, domains: this.#state.library.domains };
  }

  read(question: string, keywords = ""): DocumentQuery {
    return new DocumentQuery(question, keywords, this.#state.reader, this.#state.scorer);
  }

  /** The best passage of each of the best documents. */
  search(query: string | DocumentQuery, options: SearchOptions): DocumentResults {
    const { library, scorer } = this.#state;
    return searchLibrary(library, scorer, typeof query === "string" ? this.read(query) : query, options);
  }

  hasWord({ wordings }: QuestionWord): boolean {
    return wordings.some((wording) => saysWord(wording) && wording.terms.every((term) => this.hasTerm(term)));
  }

  /** Whether any passage has a term of `tokenize`. */
  hasTerm(term: string): boolean {
    return this.#state.scorer.frequencyOf(term) > 0;
  }

  fork(): DocumentIndex {
    return new DocumentIndex(this.#state);
  }

  async patch(change: Change, files: KbFiles, pace: Pace): Promise<boolean> {
    if (change.changed.length > MAX_PATCHED_FILES) return false;
    for (const path of change.changed) {
      const entry = files.manifest.get(path);
      if (entry && totalBytes(new Map([[path, entry]])) > MAX_PATCHED_FILE_BYTES) return false;
    }
    // Loaded at the first edit, so that a KB that never changes holds no parser.
    const { withChange } = await import("./build.ts");
    const snapshot = await withChange(this.#state.snapshot, change, files, pace);
    if (snapshot) this.#state = await stateOf(snapshot, pace);
    return snapshot !== undefined;
  }
}

async function stateOf(snapshot: DocumentSnapshot, pace: Pace): Promise<State> {
  if (pace.due) await pace.rest();
  const library = libraryOf(snapshot);
  if (pace.due) await pace.rest();
  const allPostings = snapshot.layers.map(({ segment }) => segment.postings);
  const current = new Uint8Array(allPostings.reduce((sum, { lengths }) => sum + lengths.length, 0));
  for (const { passageBase, stored } of library.documents) {
    current.fill(1, passageBase + stored.firstPassage, passageBase + stored.endPassage);
  }
  const scorer = new Scorer(allPostings, current);
  const countOf = (term: string): number => scorer.frequencyOf(term);
  // About half of the terms are single characters, and 的 is in nearly every Chinese passage.
  const counts = { countOf, characterCount: scorer.termCount / 2, isChinese: countOf("的") > countOf("the") };
  return { snapshot, library, scorer, reader: new QuestionReader(await loadLexicon(), counts) };
}
