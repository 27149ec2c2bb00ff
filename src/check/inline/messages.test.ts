import { pinMessages } from "../../../test/support/index.js";
import * as messages from "./messages.js";

const shader = (globals, body = "") => `${globals} [numthreads(1, 1, 1)] void main(uint n : SV_GroupIndex) { ${body} }`;

pinMessages(messages, {
  badBuiltInVariable: [
    shader("[[vk::ext_builtin_input(24)]] static uint3 groups;"),
    "'vk::ext_builtin_input' needs a 'static const' variable with no initialiser",
  ],
  badModeArguments: [
    shader("", "vk::ext_execution_mode(35, n);"),
    "'vk::ext_execution_mode' takes an execution mode and then constant integers",
  ],
  badStorageClass: [
    shader("[[vk::ext_storage_class(7)]] int a;"),
    "'a' cannot have this storage class: only a local variable belongs to a function",
  ],
});
