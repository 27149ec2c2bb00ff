// Debug information as a debugger meets it: by stepping through a running shader.
import { describe, expect, test } from "vitest";
import { DecodedModule } from "../src/dump/decode.js";
import { DebugOp } from "../src/grammar/enums.generated.js";
import { Debugger } from "./support/debugger.js";
import { compileOk, disassemble, errorsOf } from "./support/index.js";

const DEBUG = { lines: true, source: true, nonSemantic: true };
const LEVELS = ["raw", "legal", "speed"];

const HEADER = `int scale(int value, int by) {
  int product = value * by;
  data[7] = product; // scaled
  return product;
}`;

const SOURCE = `RWStructuredBuffer<int> data;
#include "scale.hlsli"
static int calls = 0;
struct Range {
  int low, high;
  void widen(int by) {
    low -= by;
    data[6] = low + high; // widened
  }
};
int clampTo(int value, Range range) {
  calls += value;
  if (value > range.high) {
    int over = scale(value - range.high, 2); // calls scale
    data[5] = over + value + range.low; // over
    return range.high;
  }
  return value;
}
void bump(inout int counter) {
  counter += data[2];
  data[4] = counter; // bumped
}
[numthreads(1, 1, 1)]
void main() {
  const int limit = 3;
  Range range = { data[0], data[1] };
  range.widen(data[2]); // calls widen
  int total = 0;
  for (int i = 0; i < limit; i++) {
    int value = data[i] * 3;
    total += clampTo(value, range); // calls clampTo
    data[8] = total + value; // summed
  }
  {
    int total = data[2];
    bump(total); // calls bump
    data[9] = total; // inner
  }
  int chosen = data[0];
  if (total > 1000) chosen = total;
  data[3] = total + calls + chosen; // end
}`;

const lineOf = (mark, text = SOURCE) => text.split("\n").findIndex((line) => line.endsWith(`// ${mark}`)) + 1;
const optionsFor = (optimization, debug = DEBUG) => ({
  fileName: "main.hlsl",
  include: () => HEADER,
  optimization,
  debug,
});

function debug(source, optimization, elements) {
  const session = new Debugger(compileOk(source, optionsFor(optimization)).spirv, elements);
  const stops = session.run();
  return {
    session,
    stops,
    at: (mark) => stops.filter(({ file, line }) => file === "main.hlsl" && line === lineOf(mark, source)),
  };
}

describe.each(LEVELS)("stepping through a %s module", (optimization) => {
  const run = () => debug(SOURCE, optimization, [1, 10, 2]);

  test("it computes what it should", () => {
    expect(run().session.elements).toEqual([1, 10, 2, 59, 4, 69, 9, 40, 25, 4]);
  });

  test("the stack has each call and its line, also in an included file", () => {
    const stop = run().stops.find(({ file, line }) => file === "scale.hlsli" && line === lineOf("scaled", HEADER));
    expect(stop.stack).toEqual(["scale:3", `clampTo:${lineOf("calls scale")}`, `main:${lineOf("calls clampTo")}`]);
    expect(stop.locals).toMatchObject({ value: 20, by: 2, product: 40 });
  });

  test("a loop's variables have each iteration's values", () => {
    const seen = run()
      .at("summed")
      .map(({ locals: { i, value, total, limit } }) => [i, value, total, limit]);
    expect(seen).toEqual([
      [0, 3, 3, 3],
      [1, 30, 13, 3],
      [2, 6, 19, 3],
    ]);
  });

  test("only the variables in scope are shown, an inner one hiding an outer", () => {
    const { at } = run();
    expect(at("over")[0].locals).toMatchObject({ value: 30, over: 40, range: [-1, 10] });
    expect(at("over")[0].locals).not.toHaveProperty("total");
    expect(at("inner")[0].locals.total).toBe(4);
    expect(at("end")[0].locals).toMatchObject({ total: 19, chosen: 1 });
    expect(at("end")[0].locals).not.toHaveProperty("i");
  });

  test("`this` and an inout parameter show what has been written through them", () => {
    const { at } = run();
    expect(at("widened")[0].stack).toEqual([`Range::widen:${lineOf("widened")}`, `main:${lineOf("calls widen")}`]);
    expect(at("widened")[0].locals).toMatchObject({ this: [-1, 10], by: 2 });
    expect(at("bumped")[0].locals.counter).toBe(4);
  });

  test("a static is shown, whether or not it is still a global", () => {
    const { locals, globals } = run().at("end")[0];
    expect({ ...globals, ...locals }.calls).toBe(39);
  });
});

test("a value that is optimized away is unknown, not stale", () => {
  const source = `RWStructuredBuffer<int> data;
    [numthreads(1, 1, 1)] void main() {
      int x = data[0];
      data[1] = x; // first
      x = x * 7;
      data[2] = 1; // second
    }`;
  const valuesAt = (level) => ["first", "second"].map((mark) => debug(source, level, [5]).at(mark)[0].locals.x);
  expect(valuesAt("legal")).toEqual([5, 35]);
  expect(valuesAt("speed")).toEqual([5, undefined]);
});

test("unoptimized code stops at every statement that runs, and at no other", () => {
  const source = `RWStructuredBuffer<int> data;
    [numthreads(1, 1, 1)] void main() {
      int x = 1;
      x = 2;
      int y = data[0];
      if (y > 0)
        x = y * 5;
      else
        x = y * 5 + 1;
      int unused = x;
    }`;
  const lines = debug(source, "legal", [0])
    .stops.filter(({ stack }) => stack.length > 0)
    .map(({ line }) => line);
  expect(lines).toEqual([3, 4, 5, 6, 9, 10, 11]);
});

test("a function that takes a resource is inlined, and still has a frame and variables", () => {
  const source = `RWStructuredBuffer<int> data;
    int twice(int x) { return x * 2; }
    void put(RWStructuredBuffer<int> target, int at) {
      int doubled = twice(at);
      target[at] = doubled; // put
    }
    [numthreads(1, 1, 1)] void main() {
      put(data, data[0]);
    }`;
  const [stop] = debug(source, "legal", [3]).at("put");
  expect(stop.stack).toEqual(["put:5", "main:8"]);
  expect(stop.locals).toMatchObject({ at: 3, doubled: 6 });
  expect(functionsIn(source)).toEqual(["_main", "main", "twice"]);
});

function functionsIn(source) {
  const text = disassemble(source, { optimization: "legal" });
  return Array.from(text.matchAll(/%(\w+) = OpFunction /g), (match) => match[1]).sort();
}

describe("unoptimized code gives way where Vulkan needs a constant or an input", () => {
  const pixel = (functions, body) => `Texture2D t; SamplerState s; static Texture2D chosen;
    float4 tint(float4 color) { return color * 2; }
    ${functions}
    float4 main(float2 uv : UV) : SV_Target { ${body} }`;

  test.each([
    [
      "an offset that is a parameter",
      "float4 f(float2 uv, int2 by) { return t.Sample(s, uv, by); }",
      "return tint(f(uv, 1));",
    ],
    [
      "an offset from a loop",
      "float4 f(float2 uv, int n) { float4 sum = 0; for (int i = 0; i < n; i++) sum += t.Sample(s, uv, i); return sum; }",
      "return tint(f(uv, 3));",
    ],
    [
      "an input that is evaluated again",
      "float4 f(float2 uv) { float2 copy = uv; return EvaluateAttributeCentroid(copy).xyxy; }",
      "return tint(f(uv));",
    ],
    ["a static that holds a resource", "float4 f() { return chosen.Load(0); }", "chosen = t; return tint(f());"],
  ])("%s", (_, functions, body) => {
    const kept = functionsIn(pixel(functions, body));
    expect(kept).toContain("tint");
    expect(kept).not.toContain("f");
  });
});

test.each(["legal", "speed"])("debug information changes no instruction of a %s module", (optimization) => {
  const opcodes = (debug) => {
    const { instructions } = new DecodedModule(compileOk(SOURCE, optionsFor(optimization, debug)).spirv);
    const code = instructions.slice(instructions.findIndex(({ name }) => name === "Function"));
    return code.filter(({ name }) => name !== "ExtInst").map(({ name, words }) => `${name} ${words.length}`);
  };
  expect(opcodes(DEBUG)).toEqual(opcodes({}));
});

test("a dead constant of a wide type asks for no capability", () => {
  const source =
    "RWBuffer<int> b; [numthreads(1, 1, 1)] void main() { const double d = 2; int64_t w = 3; b[0] = d + w; }";
  expect(disassemble(source, { debug: DEBUG })).not.toMatch(/OpCapability (Int|Float)64/);
});

test("every file's text is there, even that of a file with nothing but macros", () => {
  const source = '#include "a.h"\n[numthreads(N, 1, 1)] void main() {}';
  const { spirv } = compileOk(source, { fileName: "main.hlsl", include: () => "#define N 4", debug: DEBUG });
  expect(new Debugger(spirv).all(DebugOp.Source)).toEqual([
    ["main.hlsl", source],
    ["a.h", "#define N 4"],
  ]);
});

test("members have their lines, and their offsets and sizes in bits", () => {
  const source = `struct Light {
      float3 direction;
      float2 size[2];
    };
    ConstantBuffer<Light> light;
    float4 main() : SV_Target { Light copy = light; return copy.direction.x + copy.size[1].y; }`;
  const { spirv } = compileOk(source, { dialect: "dxc", optimization: "legal", debug: DEBUG });
  const members = new Debugger(spirv)
    .all(DebugOp.TypeMember)
    .map(([name, , , line, , offset, size]) => `${name} ${line} ${offset} ${size}`);
  // The local is packed tightly, and the buffer by rows of 16 bytes.
  expect(members.sort()).toEqual(["direction 2 0 96", "direction 2 0 96", "size 3 128 192", "size 3 96 128"]);
});

test("scopes are found through macros, and in a file that a block includes", () => {
  const source = `RWStructuredBuffer<int> data;
    #define PUT(at, value) data[at] = value
    [numthreads(1, 1, 1)] void main() {
      { int first = 1; PUT(1, first); }
      {
        int second = 2;
        #include "part.hlsli"
      }
    }`;
  const include = () => "PUT(2, second);\n{ int third = 3; PUT(3, third); }";
  const { spirv } = compileOk(source, { include, optimization: "legal", debug: DEBUG });
  const shown = new Debugger(spirv).watchBuffer().map(({ line, locals }) => [line, locals]);
  expect(shown).toEqual([
    [4, { first: 1 }],
    [1, { second: 2 }],
    [2, { second: 2, third: 3 }],
  ]);
});

test("both kinds of information can be had at once, or the core kind where the extension is forbidden", () => {
  const kindsWith = (extensions) => {
    const text = disassemble(SOURCE, { ...optionsFor("speed", { ...DEBUG, core: true }), extensions });
    return ["OpLine", "DebugLine"].filter((kind) => text.includes(kind));
  };
  expect(kindsWith(undefined)).toEqual(["OpLine", "DebugLine"]);
  expect(kindsWith(["SPV_KHR_ray_query"])).toEqual(["OpLine"]);
});

test("an error in inlined code is reported as it is without debug information", () => {
  const source = `Texture2D t; SamplerState s;
    float4 f(int2 by) { return t.Sample(s, 0, by); }
    float4 main(int2 by : BY) : SV_Target { return f(by); }`;
  expect(errorsOf(source)).toHaveLength(1);
  for (const optimization of ["legal", "speed"])
    expect(errorsOf(source, { optimization, debug: DEBUG })).toEqual(errorsOf(source));
});

test.each([
  ["a parameter", "uint f(uint x, uint n) { return sum(3, 3, x, 1u << n); }", "b[0] = f(b[1], 2);"],
  ["a result", "uint size() { return 4; }", "b[0] = sum(3, 3, b[1], size());"],
  ["a static", "static uint size = 4; uint f(uint x) { return sum(3, 3, x, size); }", "b[0] = f(b[1]);"],
  ["a branch on a constant", "", "uint n = b[2]; bool is = true; if (is) n = 4; b[0] = sum(3, 3, b[1], n);"],
  [
    "a flag that is a parameter",
    "uint f(uint x, bool wide) { uint n = 2; if (wide) n = 4; return sum(3, 3, x, n); }",
    "b[0] = f(b[1], true);",
  ],
  [
    "a member that a loop leaves alone",
    "struct S { uint n, x; }; void grow(inout S s) { s.x += b[s.x]; }",
    "S s = { 2, 0 }; while (s.x < 9) grow(s); b[0] = sum(3, 3, s.x, s.n * 2);",
  ],
  ["an unrolled loop", "", "[unroll] for (uint n = 1; n < 8; n *= 2) b[n] = sum(3, 3, b[0], n);"],
])("unoptimized code gives inline SPIR-V the constant that comes from %s", (_, declarations, body) => {
  const source = `RWStructuredBuffer<uint> b;
    [[vk::ext_capability(61), vk::ext_capability(67), vk::ext_instruction(349)]]
    uint sum(uint scope, [[vk::ext_literal]] uint operation, uint value, uint size);
    ${declarations}
    [numthreads(8, 1, 1)] void main() { ${body} }`;
  expect(disassemble(source, { optimization: "legal", target: "vulkan1.1" })).toMatch(/ClusteredReduce %\w+ %uint_4/);
});

test("`#line` is obeyed unless the module holds the text, which it would not fit", () => {
  const source = "RWStructuredBuffer<int> data;\r#line 500\r[numthreads(1, 1, 1)] void main() { data[0] = 1; }";
  const lineWith = (debug) => new Debugger(compileOk(source, { debug }).spirv).watchBuffer()[0].line;
  expect([lineWith({ ...DEBUG, source: false }), lineWith(DEBUG)]).toEqual([500, 3]);
});

test("parameters are numbered in order", () => {
  const { spirv } = compileOk(SOURCE, optionsFor("speed"));
  const numbers = new Debugger(spirv).all(DebugOp.LocalVariable).map((operands) => `${operands[0]} ${operands[7]}`);
  expect(numbers).toEqual(expect.arrayContaining(["this 1", "by 2", "value 1", "range 2", "total undefined"]));
});
