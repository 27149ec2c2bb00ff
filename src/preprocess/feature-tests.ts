// The operators with which a header asks what the compiler has. Each answers for this compiler.

import { ATTRIBUTES, isAttributeName } from "../tree/attributes.js";
import { intrinsicTable } from "../tree/intrinsics/table.js";
import type { Computation } from "./macro.js";
import { isName, kindOf } from "./token.js";
import { spellRun } from "./token-run.js";

/** By Clang's names for them. */
const FEATURES: readonly string[] = ["hlsl_vk_buffer_pointer"];

/** What is taken from C and C++ besides. As in DXC, only `__has_extension` tells of these. */
const EXTENSIONS: readonly string[] = [
  "c_static_assert",
  "cxx_binary_literals",
  "cxx_local_type_template_args",
  "cxx_variable_templates",
];

function hasAttribute(written: string): boolean {
  const name = written.toLowerCase();
  return isAttributeName(name) && !("unsupported" in ATTRIBUTES[name].use);
}

const TESTS: Readonly<Record<string, (name: string) => boolean>> = {
  __has_feature: (name) => FEATURES.includes(name),
  __has_extension: (name) => FEATURES.includes(name) || EXTENSIONS.includes(name),
  __has_builtin: (name) => intrinsicTable().has(name),
  __has_attribute: hasAttribute,
  __has_cpp_attribute: hasAttribute,
  __has_declspec_attribute: () => false,
  // A pragma or flag may name any warning without harm, so a header has no need to hold one back.
  __has_warning: (name) => name.startsWith('"-W'),
};

export function featureTests(): Record<string, Computation> {
  const tests: Record<string, Computation> = {
    __is_identifier: (preprocessor, pos) =>
      Number(isName(kindOf(preprocessor.expander.readOperand("__is_identifier", pos)[0]))),
  };
  for (const [operator, holds] of Object.entries(TESTS)) {
    tests[operator] = (preprocessor, pos) => {
      const written = spellRun(preprocessor.names, preprocessor.expander.readOperand(operator, pos)).replaceAll(
        " ",
        "",
      );
      // `__name__` is `name`, safe from macros.
      return Number(holds(written.replace(/^__(\w+)__$/, "$1")));
    };
  }
  return tests;
}
