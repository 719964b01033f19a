/** What a team does to a KB while it is served. Each change ends when the server shows it. */

import assert from "node:assert/strict";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { docx, drawn, pdf, run, workbook } from "../../tests/extractors/samples.ts";
import { writeFiles } from "../../tests/support/files.ts";
import { commitAll, git, initRepository } from "../../tests/support/git.ts";
import { eventually } from "../../tests/support/server.ts";
import type { McpSession } from "../bench/mcp_session.ts";
import { Random } from "../bench/random.ts";
import { javaPath, type SyntheticModule } from "../bench/synthetic_module.ts";
import type { Fixture } from "./faults.ts";

const SAVES_IN_A_RUN = 5;
const BETWEEN_SAVES_MS = 1_000;
const MODULES_ON_THE_BRANCH = 40;

const DOCUMENTS: [name: string, write: (text: string) => Uint8Array][] = [
  ["rules.docx", (text) => docx(`<w:p>${run(text)}</w:p>`)],
  ["fees.xlsx", (text) => workbook("xlsx", { Fees: [["Item", "Fee"], [text, 80]] })],
  ["terms.pdf", (text) => pdf([drawn(50, 700, text)])],
];

/** Makes the back end a repository, with a branch that moves the lines of many files and adds others. */
export function addBranch({ home, modules }: Fixture): void {
  const source = join(home, "kb/source");
  const repository = join(source, "repos/backend");
  initRepository(repository);
  git(repository, "switch", "-qc", "feature");
  for (const module of modules.slice(0, MODULES_ON_THE_BRANCH)) {
    for (const path of ["Service", "ServiceImpl", "Controller"].map((layer) => join(source, javaPath(module, layer)))) {
      writeFileSync(path, `// Changed on the branch.\n\n${readFileSync(path, "utf8")}`);
    }
    writeFiles(source, { [javaPath(module, "Feature")]: `class ${module.name}Feature { void tryOut() {} }\n` });
  }
  commitAll(repository);
  git(repository, "switch", "-q", "main");
}

export class Changes {
  /** How many of each kind have been made. */
  readonly counts = { saves: 0, "branch switches": 0, conversions: 0, refreshes: 0, "new workers": 0 };
  readonly #home: string;
  readonly #modules: SyntheticModule[];
  readonly #url: string;
  readonly #session: McpSession;
  readonly #random = new Random(1);

  constructor({ home, modules }: Fixture, url: string, session: McpSession) {
    [this.#home, this.#modules, this.#url, this.#session] = [home, modules, url, session];
  }

  /** Each save replaces the last one's method in its file, so the KB does not grow. */
  async saveEverySecond(): Promise<void> {
    let method = "";
    for (let save = 0; save < SAVES_IN_A_RUN; save++) {
      if (save > 0) await delay(BETWEEN_SAVES_MS);
      const path = join(this.#home, "kb/source", javaPath(this.#random.pick(this.#modules), "Mapper"));
      method = `saved${this.counts.saves++}Method`;
      writeFileSync(
        path,
        `${readFileSync(path, "utf8").replace(/class Saved.*\n/, "")}class Saved { void ${method}() {} }\n`,
      );
    }
    await this.#shows("trace", { target: method }, `Saved.${method}`);
    await this.#shows("ask", { query_text: method }, `void ${method}()`);
  }

  async switchBranch(): Promise<void> {
    const isToFeature = this.counts["branch switches"]++ % 2 === 0;
    git(join(this.#home, "kb/source/repos/backend"), "switch", "-q", isToFeature ? "feature" : "main");
    const { name } = this.#modules[0]!;
    await this.#shows("trace", { target: "tryOut" }, "Feature.java:1", isToFeature);
    await this.#shows("search_source", { query_text: `class ${name}Feature` }, "Feature.java:1", isToFeature);
  }

  async convertDocument(): Promise<void> {
    const [name, write] = DOCUMENTS[this.counts.conversions % DOCUMENTS.length]!;
    const word = `revision${this.counts.conversions++}x`;
    writeFiles(this.#home, { [`kb/source/docs/${name}`]: write(`${word} applies`) });
    await this.#shows("query_kb", { query_text: word }, `${word} applies`);
  }

  /** A rebuilt graph and an edited document, then a refresh. */
  async refresh(): Promise<void> {
    for (const path of [`source/docs/${this.#random.pick(this.#modules).name}.md`, "graph/graph.json"]) {
      appendFileSync(join(this.#home, "kb", path), "\n");
    }
    this.counts.refreshes++;
    const reply = await (await fetch(`${this.#url}/_refresh`, { method: "POST" })).json();
    assert.deepEqual(reply, { status: "ok", message: "refresh completed" });
  }

  /** Settings that hide no more start another worker beside the one that serves. */
  async replaceWorker(): Promise<void> {
    writeFiles(this.#home, { "kb_registry.json": { kb: { max_file_mb: 100 + this.counts["new workers"]++ } } });
    await this.refresh();
  }

  async #shows(tool: string, args: object, text: string, isWanted = true): Promise<void> {
    const isRight = async (): Promise<boolean> => (await this.#session.call(tool, args)).includes(text) === isWanted;
    await eventually(isRight, `${tool} to ${isWanted ? "show" : "drop"} ${text}`);
  }
}
