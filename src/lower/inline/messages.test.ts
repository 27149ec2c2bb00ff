import { pinMessages } from "../../../test/support/index.js";
import * as messages from "./messages.js";

pinMessages(messages, {
  mistypedBuiltIn: [
    `[[vk::ext_builtin_input(24)]] static const uint3 a;
     [[vk::ext_builtin_input(24)]] static const uint b;
     [numthreads(1, 1, 1)] void main() { uint c = a.x + b; }`,
    "'b' is a built-in that is declared elsewhere with the type 'uint3'",
  ],
  repeatedBuiltIn: [
    `[[vk::ext_builtin_output(0)]] static float4 position;
     float4 main() : SV_Position { return position = 1; }`,
    "'position' is a built-in that the entry point also has through a semantic",
  ],
  variableTypeOperand: [
    `[[vk::ext_type_def(0, 21)]] void define([[vk::ext_literal]] uint bits, [[vk::ext_literal]] uint sign);
     [numthreads(1, 1, 1)] void main(uint n : SV_GroupIndex) { define(n, 0); }`,
    "the operand 'bits' of a 'vk::ext_type_def' must be a constant, or a 'vk::ext_reference'",
  ],
});
