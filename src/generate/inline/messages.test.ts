import { pinMessages } from "../../../test/support/index.js";
import * as messages from "./messages.js";

const shader = (body) => `
  [[vk::ext_instruction(61)]] uint load([[vk::ext_reference]] uint from, [[vk::ext_literal]] uint access);
  RWStructuredBuffer<uint> b;
  [numthreads(1, 1, 1)] void main(uint n : SV_GroupIndex) { ${body} }`;

pinMessages(messages, {
  variableLiteral: [shader("load(b[0], n);"), "argument 2 of 'load' is a 'vk::ext_literal', so it must be a constant"],
  notReference: [
    shader("load(n + 1, 0);"),
    "argument 1 of 'load' is a 'vk::ext_reference', so it must be a variable, or a member or element of one, of the parameter's type",
  ],
  undefinedSpirvType: [
    shader("vk::ext_type<3> a, c; a = c;"),
    "'vk::ext_type<3>' is no SPIR-V type: the entry point calls no 'vk::ext_type_def' of that number",
  ],
  specializedLengthInWgsl: [
    `[[vk::constant_id(0)]] const int N = 1; ${shader("uint a[N]; b[0] = a[n];")}`,
    "a specialization constant sizes 'uint[N]', which is not supported for WGSL",
    { emit: "wgsl" },
  ],
  inlineSpirvInWgsl: [shader("load(b[0], 0);"), "'load' is inline SPIR-V, which WGSL cannot express", { emit: "wgsl" }],
});
