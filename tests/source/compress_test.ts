import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Pace } from "../../src/base/pace.ts";
import { BlockWriter } from "../../src/source/compress.ts";
import { BlockReader, type CompressedBlocks } from "../../src/source/compressed_blocks.ts";

const piece = fc.oneof(
  fc.uint8Array({ maxLength: 600, size: "max" }).map((bytes) => Buffer.from(bytes)),
  fc.tuple(fc.constantFrom(" ", "ab", "订单", "import shop.Order;\n"), fc.nat(300)).map(([text, times]) =>
    Buffer.from(text.repeat(times))
  ),
  fc.constant(Buffer.alloc(70_000, "-")),
);
const block = fc.array(piece, { maxLength: 5 }).map((pieces) => new Uint8Array(Buffer.concat(pieces)));

async function compressBlocks(blocks: Uint8Array[], order?: number[]): Promise<CompressedBlocks> {
  const writer = new BlockWriter();
  for (const block of blocks) {
    writer.add(block);
    if (writer.isFull) await writer.flush(new Pace());
  }
  return writer.finish(new Pace(), order);
}

Deno.test("blocks read back as they were, in any order, whether empty, random, repetitive or very long", async () => {
  const property = fc.asyncProperty(fc.array(block, { minLength: 1 }), fc.array(fc.nat()), async (blocks, order) => {
    const reader = new BlockReader(await compressBlocks(blocks));
    for (const number of [...blocks.keys(), ...order.map((any) => any % blocks.length)]) {
      assert.ok(Buffer.from(reader.read(number)).equals(blocks[number]!), `block ${number}`);
    }
  });
  await fc.assert(property, { seed: 3, numRuns: 100 });
});

Deno.test("blocks that come after the dictionary is chosen read back, in the order that was asked for", async () => {
  const blocks = Array.from({ length: 4_000 }, (_, number) => Buffer.from(`订单 ${number};\n`.repeat(number % 700)));
  const order = [...blocks.keys()].reverse();
  const reader = new BlockReader(await compressBlocks(blocks, order));
  order.forEach((number, place) => assert.ok(blocks[number]!.equals(reader.read(place)), `block ${number}`));
});

Deno.test("what short blocks have in common is stored once", async () => {
  const header = "package shop.order;\n\nimport java.util.List;\nimport shop.common.Result;\n";
  const blocks = Array.from({ length: 500 }, (_, number) => Buffer.from(`${header}class Order${number} {}\n`));
  const { bytes } = await compressBlocks(blocks);
  assert.ok(bytes.length < blocks.length * header.length / 3);
});
