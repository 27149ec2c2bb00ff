import { describe, expect, test } from "vitest";
import { compileOk, disassemble, errorsOf, gpuTest, runCompute } from "../../../test/support/index.js";

const DXC = { dialect: "dxc", target: "vulkan1.3" };

const kernel = (declarations, body, threads = 1) => `
  [[vk::binding(0)]] RWStructuredBuffer<uint> result;
  ${declarations}
  [numthreads(${threads}, 1, 1)] void main(uint lane : SV_GroupIndex) { ${body} }`;

const LITERAL = "template <uint N> using Literal = vk::Literal<vk::integral_constant<uint, N> >;";
const POINTERS = `${LITERAL}
  template <uint Class, typename T> using Pointer = vk::SpirvOpaqueType<32, Literal<Class>, T>;
  template <typename T> using Address = vk::SpirvType<32, 8, 8, Literal<5349>, T>;
  template <uint Class, typename T> [[vk::ext_instruction(83)]] Pointer<Class, T> addressOf([[vk::ext_reference]] T v);
  template <typename T, typename P> [[vk::ext_instruction(61)]] T load(P from);
  template <typename T, typename P> [[vk::ext_instruction(62)]] void store(P to, T value);`;
const ATOMIC_ADD =
  "[[vk::ext_instruction(234)]] uint add([[vk::ext_reference]] uint to, uint scope, uint semantics, uint value);";

function expectResults(source, values) {
  for (const optimization of ["speed", "legal"]) {
    const { result } = runCompute(
      source,
      { result: new Uint32Array(values.length) },
      { dialect: "dxc", target: "vulkan1.1", optimization },
    );
    expect([...result], optimization).toEqual(values);
  }
}

describe("instructions", () => {
  gpuTest("take ids, literals and references", () => {
    const declarations = `${ATOMIC_ADD}
      [[vk::ext_instruction(41, "GLSL.std.450")]] uint larger(uint a, uint b);
      [[vk::ext_instruction(81)]] uint extract(uint3 from, [[vk::ext_literal]] uint index = 2);`;
    const body =
      "result[0] = 5; result[1] = add(result[0], 1, 0, larger(lane, 7)); result[2] = result[0] + extract(uint3(1, 2, 30));";
    expectResults(kernel(declarations, body), [12, 5, 42]);
  });

  gpuTest("a reference passes through a function's parameters", () => {
    const declarations = `${ATOMIC_ADD} groupshared uint total;
      void count(inout uint counter) { add(counter, 2, 0, 1); }
      void twice([[vk::ext_reference]] inout uint counter) { count(counter); count(counter); }`;
    const body = `total = 0; GroupMemoryBarrierWithGroupSync(); twice(total); count(result[1]);
      GroupMemoryBarrierWithGroupSync(); result[0] = total;`;
    expectResults(kernel(declarations, body, 16), [32, 16]);
  });

  gpuTest("a local may change through a pointer that was taken before a loop", () => {
    const body = `uint sum = 1; Pointer<7, uint> p = addressOf<7>(sum);
      [loop] for (uint i = 0; i < 3 + lane; i++) { store(p, sum * 2); sum++; }
      result[0] = sum; result[1] = load<uint>(p);`;
    expectResults(kernel(POINTERS, body), [15, 15]);
  });

  test("an unknown one stays, and a known pure one is shared or dropped", () => {
    const declarations = `
      [[vk::ext_capability(5055), vk::ext_instruction(5056)]] uint2 clock(uint scope);
      [[vk::ext_instruction(204)]] uint reverse(uint bits);`;
    const text = disassemble(
      kernel(declarations, "clock(3); clock(3); reverse(1); result[0] = reverse(lane) * reverse(lane);"),
      DXC,
    );
    expect(text.match(/OpReadClockKHR|OpBitReverse|OpExtension.*/g)).toEqual([
      'OpExtension "SPV_KHR_shader_clock"',
      "OpReadClockKHR",
      "OpReadClockKHR",
      "OpBitReverse",
    ]);
  });

  test("one in dead code asks for nothing", () => {
    const declarations = "[[vk::ext_capability(5055), vk::ext_instruction(5056)]] uint2 clock(uint scope);";
    expect(disassemble(kernel(declarations, "if (false) clock(3);"), DXC)).not.toContain("Clock");
  });

  test("one that ends its block is followed by nothing", () => {
    const source =
      "[[vk::ext_instruction(252)]] void kill(); float4 main(float x : X) : SV_Target { if (x > 0) kill(); return x; }";
    expect(disassemble(source, DXC)).toMatch(/OpKill\n.* = OpLabel/);
  });

  test("a reference to an image parameter is one to its global", () => {
    const declarations = `${POINTERS} [[vk::binding(1), vk::image_format("r32ui")]] RWTexture2D<uint> image;
      [[vk::ext_instruction(60)]] Pointer<11, uint> texel([[vk::ext_reference]] RWTexture2D<uint> of, int2 at, uint sample);
      [[vk::ext_instruction(232)]] uint increment(Pointer<11, uint> at, uint scope, uint semantics);
      void mark(RWTexture2D<uint> target) { increment(texel(target, 0, 0), 1, 0); }`;
    expect(disassemble(kernel(declarations, "mark(image);"), DXC)).toContain(
      "OpImageTexelPointer %_ptr_Image_uint %image",
    );
  });
});

describe("types", () => {
  test("one that HLSL has too is declared once", () => {
    const declarations = `${LITERAL} using Word = vk::SpirvType<21, 4, 4, Literal<32>, Literal<0> >;
      [[vk::ext_instruction(128)]] Word sum(uint a, uint b); [[vk::ext_instruction(200)]] uint invert(Word a);`;
    expect(
      disassemble(kernel(declarations, "result[0] = invert(sum(lane, 1));"), DXC).match(/OpTypeInt 32 0/g),
    ).toHaveLength(1);
  });

  test.each(["dxc", "direct3d"])("a sized one has its place in a buffer (%s)", (dialect) => {
    const declarations = `${LITERAL}
      using Byte [[vk::ext_capability(39), vk::ext_capability(4448)]] = vk::SpirvType<21, 1, 1, Literal<8>, Literal<0> >;
      struct Packed { Byte a; Byte b; uint c; };
      _Static_assert(sizeof(Packed) == 8, "");
      [[vk::binding(1)]] StructuredBuffer<Packed> items;
      [[vk::ext_instruction(113)]] uint widen(Byte b);`;
    const text = disassemble(kernel(declarations, "result[0] = widen(items[lane].b);"), { ...DXC, dialect });
    expect(text).toContain("OpCapability Int8");
    expect(text).toContain("OpMemberDecorate %Packed 1 Offset 1");
  });

  test("a struct is loaded and stored through an address, in its buffer layout", () => {
    const declarations = `${POINTERS}
      struct Link { bool isLast; [[vk::ext_decorate(35, 16)]] Address<Link> next; };
      [[vk::ext_instruction(124)]] Address<Link> at(uint2 address);
      [[vk::ext_instruction(61)]] Link read(Address<Link> p, [[vk::ext_literal]] uint2 aligned = uint2(2, 8));
      [[vk::ext_instruction(62)]] void write(Address<Link> p, Link l, [[vk::ext_literal]] uint2 aligned = uint2(2, 8));`;
    const body = "Link link = read(at(result[0])); link.isLast = !link.isLast; write(link.next, link);";
    expect(disassemble(kernel(declarations, body), DXC)).toMatch(/OpMemberDecorate %Link\w* 1 Offset 16/);
  });

  test("a partial specialization deduces the operands", () => {
    const declarations = `${POINTERS} template <typename T> struct ClassOf;
      template <typename I, I Class, typename T>
      struct ClassOf<vk::SpirvOpaqueType<32, vk::Literal<vk::integral_constant<I, Class> >, T> > { static const I value = Class; };
      _Static_assert(ClassOf<Pointer<4, float> >::value == 4, "");`;
    expect(errorsOf(kernel(declarations, ""))).toEqual([]);
  });

  test("a handle is bound and reflected", () => {
    const declarations = `[[vk::binding(3, 1)]] vk::SpirvOpaqueType<5341> scene;
      [[vk::ext_instruction(4473)]] void start([[vk::ext_reference]] vk::SpirvOpaqueType<4472> query,
        vk::SpirvOpaqueType<5341> scene, uint flags, uint mask, float3 origin, float near, float3 direction, float far);`;
    const { reflection } = compileOk(
      kernel(declarations, "vk::SpirvOpaqueType<4472> q; start(q, scene, 0, 1, 0, 0, 1, 9);"),
      DXC,
    );
    expect(reflection.resources.find(({ name }) => name === "scene")).toMatchObject({ set: 1, binding: 3 });
  });
});

describe("declarations", () => {
  test("decorations reach stage variables, and steer the compiler's own", () => {
    const text = disassemble(
      `struct In { [[vk::ext_decorate(30, 4)]] float a : A; [[vk::ext_decorate(11, 15)]] float4 where : B; };
       [[vk::ext_decorate_string(5635, "colour")]] float4 main([[vk::ext_decorate(0)]] In i) : SV_Target { return i.a + i.where; }`,
      DXC,
    );
    expect(text.match(/OpDecorate.*/g).sort()).toEqual([
      "OpDecorate %in_var_A Location 4",
      "OpDecorate %in_var_A RelaxedPrecision",
      "OpDecorate %in_var_B BuiltIn FragCoord",
      "OpDecorate %in_var_B RelaxedPrecision",
      "OpDecorate %out_var_SV_Target Location 0",
      'OpDecorateString %out_var_SV_Target UserSemantic "colour"',
    ]);
  });

  gpuTest("a built-in input is shared with the entry point's, whatever its sign", () => {
    expectResults(kernel("[[vk::ext_builtin_input(29)]] static const int index;", "result[lane] = index - 1;", 2), [
      2 ** 32 - 1,
      0,
    ]);
  });

  test("a local of another storage class is a global", () => {
    const source = `RaytracingAccelerationStructure scene;
      [[vk::ext_instruction(4446)]] void run(uint shader, [[vk::ext_reference]] float4 data);
      [shader("raygeneration")] void main() { [[vk::ext_storage_class(5328)]] float4 data = 1; run(0, data); }`;
    expect(disassemble(source, { ...DXC, stage: "library" })).toMatch(
      /OpStore %data .*\n *OpExecuteCallableKHR %uint_0 %data/,
    );
  });

  test("an execution mode counts for the entry points that reach it, once for each width", () => {
    const declarations = `void flush() { vk::ext_execution_mode(4460, 32); vk::ext_execution_mode(4460, 64); }
      void unused() { vk::ext_execution_mode(4459, 16); }`;
    const text = disassemble(kernel(declarations, "flush(); flush(); vk::ext_execution_mode_id(38, 8u, 2u, 1u);"), DXC);
    expect(text.match(/(?<=OpExecutionMode(Id)? %main ).*/g)).toEqual([
      "LocalSizeId %uint_8 %uint_2 %uint_1",
      "DenormFlushToZero 32",
      "DenormFlushToZero 64",
    ]);
  });

  test("an interlock is where the source puts it", () => {
    const source = `RWTexture2D<float> target;
      [[vk::ext_instruction(5364)]] void enter(); [[vk::ext_instruction(5365)]] void leave();
      void main(float4 at : SV_Position) { vk::ext_execution_mode(5366); enter(); target[at.xy] += 1; leave(); }`;
    expect(disassemble(source, { ...DXC, stage: "pixel" }).match(/Op\w+Interlock\w+/g)).toHaveLength(2);
  });
});
