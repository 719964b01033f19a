import assert from "node:assert/strict";
import { assertSurvivesDamage, outlineOf, summaryOf } from "./support.ts";

const MODERN = `package shop;
import module java.base;
import static shop.Fees.*;
public sealed interface Shape permits Box, Dot {
  int SIDES = count();
  default <T extends Comparable<T> & Named> @Nullable Map<String, List<T[]>> all(Shape this, T @NonNull ... more) {
    return this.<T>gather(more);
  }
}
non-sealed class Box implements Shape {
  int[] sizes = { first(), 0x1.8p1, 1_000L }, more[];
  Box(int size) { check(size); super(); }
  Object area(Object any) throws Late {
    String text = """
      a "quoted" \\""" } text""".strip();
    try (var file = open(); lock) { read(); } catch (final Late | Lost _) { log(); } finally { close(); }
    outer: for (int i = 0, n = size(); i < n && n >> 1 >= i; i++) do continue outer; while (again());
    if (any instanceof shop.Dot(var x, _) && (int) -x > (x) - limit()) assert valid() : why();
    Supplier<List<int[]>> make = (Supplier<List<int[]>> & Serializable) () -> List.of(int[]::new, List<Dot>::size);
    return switch (any) {
      case Dot(int x, int y) when (near(x)) -> left();
      case Box _, Dot _ -> { yield right(); }
      case null, default -> throw new Late();
    };
  }
}
record Dot(int x, int y) implements Shape { Dot { verify(); } }
void main() { greet(); }`;

Deno.test("Java of every version up to 25 is read", async () => {
  assert.deepEqual(await summaryOf("Shape.java", MODERN), [
    "Shape",
    "Shape.SIDES count",
    "Shape.all gather",
    "Box",
    "Box.sizes first",
    "Box.more",
    "Box.Box check Shape",
    "Box.area strip open read log close size again component1 component2 limit valid why of int[] size " +
    "component1 component2 near left right Late",
    "Dot",
    "Dot.x",
    "Dot.y",
    "Dot.Dot verify",
    "main greet",
  ]);
  const { namespace, imports, symbols } = await outlineOf("Shape.java", MODERN);
  assert.deepEqual([namespace, imports], ["shop", [{ local: "*", from: "shop.Fees", name: "*" }]]);
  assert.deepEqual(symbols[2]!.parameters, [{ name: "more", type: "T", rest: true }]);
});

Deno.test("words that later versions gave a meaning are still names", async () => {
  const text = "class A { int record, sealed; void when() { yield = module.enum.non(record); record.save(); } }";
  assert.deepEqual(await summaryOf("A.java", text), ["A", "A.record", "A.sealed", "A.when non save"]);
});

Deno.test("rarer Java costs no symbol and no call", async () => {
  const samples: [member: string, summary: string][] = [
    ["// note\r  void f() { g(); }", "A.f g"],
    ["void \\u4e2d() { g(); }", "A.\\u4e2d g"],
    ['List<@Note("""\n) {\n""") String> f() { g(); }', "A.f g"],
    [`void f() { if (a) {} ${"else if (a) {} ".repeat(1_000)} else g(); }`, "A.f g"],
  ];
  for (const [member, summary] of samples) {
    assert.deepEqual(await summaryOf("A.java", `class A { ${member} }`), ["A", summary]);
  }
});

Deno.test("the arrow after a guard is no lambda's, and a variable may be called yield", async () => {
  const samples: [code: string, uses: string][] = [
    ["switch (o) { case B b when c ? d : e -> g(); case B b when h == (K) m -> n(); }", "o B c d e g h K m n"],
    ["yield *= g(); yield++;", "g yield yield"],
    ["<T>this(g());", "A g"],
  ];
  for (const [code, expected] of samples) {
    const { uses } = (await outlineOf("A.java", `class A { A() { ${code} } }`)).symbols[1]!;
    assert.equal(uses!.map(({ name }) => name).join(" "), expected);
  }
});

Deno.test("a half-written Java method leaves its neighbours whole", async () => {
  const halves = [
    "void pay() {\n    charge(order.",
    "void pay() {\n    if (due) {\n      charge();\n  }",
    "void pay()\n    charge();\n  }",
    "void pay() {\n    charge();\n    }\n  }",
    'void pay() {\n    charge("open);\n  }',
    "void pay(Order order, {\n    charge();\n  }",
    "void pay() {\n    order.\n    Bill bill = charge();\n  }",
    "void pay() {\n    /* note\n    charge();\n  }",
  ];
  for (const half of halves) {
    const text = `class Till {\n  ${half}\n  void close() {\n    lock();\n  }\n}`;
    assert.deepEqual(await summaryOf("Till.java", text), ["Till", "Till.pay charge", "Till.close lock"], half);
  }
});

Deno.test("Java that is nested without end is cut, and does not overflow the stack", async () => {
  for (const opening of ["(", "{", "f(", "-", "(int) ", "if (a) ", "x -> ", "new A() { B b = ", "@A(", "a ? b : "]) {
    const summary = await summaryOf("A.java", `class A { void first() {} void deep() { ${opening.repeat(20_000)}`);
    assert.equal(summary[1], "A.first", opening);
  }
});

Deno.test("damaged Java outlines and links", () => assertSurvivesDamage("Shape.java", MODERN));
