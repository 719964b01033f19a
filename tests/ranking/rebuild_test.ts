import assert from "node:assert/strict";
import * as fc from "fast-check";
import { buildCode, type BuildMemory } from "../../src/code/build.ts";
import { decodeOutlines, type OutlinedFile, prepareOutline } from "../../src/code/outline_files.ts";
import { termNumber } from "../../src/code/ranking/vocabulary.ts";
import { isSourcePath } from "../../src/files/layout.ts";
import type { Files } from "../support/files.ts";
import { kbWith } from "../support/kb.ts";
import { DOMAINS, java, LIBRARY } from "./library_system.ts";

const WEB = "source/repos/web";
const FIXED = {
  ...LIBRARY,
  ...DOMAINS,
  [`${WEB}/package.json`]: { dependencies: { "vue-i18n": "9" } },
  [`${WEB}/src/seat.js`]: "export function pick() {\n  return i18n.t('seat.taken');\n}\n",
  ...java("common/Gift", 'import javax.persistence.*;\n@Entity @Table(name = "t_gift") class Gift { int id; }'),
  ...java("shelf/Web", "@RestController class Web {\n@GetMapping(Paths.BIND) void bind() { go(); }\n}"),
};

/** Most of these change the text of a symbol in another file. */
const EDITS: ((chinese: string, word: string) => Files)[] = [
  (chinese, word) =>
    java("shelf/Rack", `class Rack {\n/** ${chinese} */ void ${word}Rack() { go("${chinese}失败了"); }\n}`),
  (chinese, word) => java("fine/Named", `class Named {\nvoid ${chinese}() { ${word}${chinese}(); }\n}`),
  (_, word) => java("shelf/Paths", `interface Paths { String BIND = "/x/${word}"; }`),
  (chinese) => java("common/Errors", `public interface Errors { Code TOO_MANY = new Code(1, "${chinese}超出额度"); }`),
  (chinese) => ({ [`${WEB}/src/locales/zh-CN.json`]: { seat: { taken: `${chinese}已被占用` } } }),
  (_, word) => ({ [`${WEB}/src/locales/en.json`]: { seat: { taken: `${word} is taken` } } }),
  (chinese) => ({ "source/repos/lib/schema.sql": `CREATE TABLE t_gift (id int) COMMENT='${chinese}';` }),
  (chinese, word) => ({
    "source/repos/lib/seed.sql":
      `create table sys_menu (id int);\ninsert into sys_menu values (1, '${chinese}', now(), '/x/${word}');`,
  }),
  (chinese) => ({ "knowledgeBase/a.md": `---\ndomain: 典藏\n---\n# ${chinese}\n**${chinese}**（\`waivePenalty\`）` }),
];

/** A KB whose unchanged files keep their outline objects, as in a builder that stays. */
async function editableKb() {
  const kb = await kbWith(FIXED, []);
  const outlined = new Map<string, OutlinedFile>();
  async function rank(memory: BuildMemory) {
    await kb.tracker.update("content");
    const { manifest } = kb.files;
    const paths = [...manifest.keys()].sort();
    const sources: OutlinedFile[] = [];
    for (const path of paths.filter(isSourcePath)) {
      const version = `${path} ${manifest.get(path)!.hash}`;
      sources.push(outlined.get(version) ?? outlined.getOrInsert(version, (await prepareOutline(kb.files, path))()));
    }
    const files = kb.files.recording(manifest);
    const { ranking } = await buildCode(decodeOutlines(sources, () => {}), { files, paths }, memory);
    return { ranking: ranking!, read: [...files.hashesRead.keys()] };
  }
  return { ...kb, rank };
}

Deno.test("after any series of edits, a builder that stays gives the ranking of a fresh one", async () => {
  const edit = fc.record({
    write: fc.constantFrom(...EDITS),
    chinese: fc.constantFrom("装订", "捐赠图书", "座位"),
    word: fc.constantFrom("bind", "donate"),
    removes: fc.constantFrom(false, false, false, true),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(edit, { minLength: 15, maxLength: 25 }), async (edits) => {
      using kb = await editableKb();
      const memory: BuildMemory = {};
      for (const { write, chinese, word, removes } of edits) {
        const files = write(chinese, word);
        kb.folder.write(files);
        if (removes) Object.keys(files).forEach(kb.folder.remove);
        assert.deepEqual((await kb.rank(memory)).ranking, (await kb.rank({})).ranking);
      }
    }),
    { seed: 1, numRuns: 4, endOnFailure: true },
  );
});

Deno.test("a builder that stays reads a document again only when it has changed", async () => {
  using kb = await editableKb();
  const memory: BuildMemory = {};
  const documentsRead = async () => (await kb.rank(memory)).read.filter((path) => path.endsWith(".md"));
  assert.deepEqual(await documentsRead(), ["knowledgeBase/规则/1_续借规则.md"]);
  kb.folder.write({ "knowledgeBase/b.md": "# 馆际互借" });
  assert.deepEqual(await documentsRead(), ["knowledgeBase/b.md"]);
  assert.deepEqual(await documentsRead(), []);
});

Deno.test("a word that an edit removes leaves the vocabulary", async () => {
  using kb = await editableKb();
  const memory: BuildMemory = {};
  const knows = async (word: string) => termNumber((await kb.rank(memory)).ranking.vocabulary, word) >= 0;
  kb.folder.write(java("shelf/Rack", "class Rack { void zebra() {} }"));
  assert.equal(await knows("zebra"), true);
  kb.folder.write(java("shelf/Rack", "class Rack {}"));
  assert.equal(await knows("zebra"), false);
});
