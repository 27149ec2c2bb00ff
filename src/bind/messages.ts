// What binding and layout report.
import { error, warning } from "../base/diagnostics.js";

export const overlappingMembers = error(
  "overlapping-members",
  (name: string, other: string, offset: number) => `'${name}' overlaps '${other}' at byte ${offset} of the buffer`,
);
export const misalignedOffset = error(
  "misaligned-offset",
  (name: string, offset: number, alignment: number) =>
    `the offset of '${name}' is ${offset}, but must be a multiple of ${alignment}`,
);
export const straddlingOffset = error(
  "straddling-offset",
  (name: string, type: string) => `'${name}' is a '${type}', which must start a register or fit inside one`,
);
export const bufferTooLarge = error("buffer-too-large", (name: string) => `'${name}' takes 4 GB or more in a buffer`);
export const bindingOutOfRange = error(
  "binding-out-of-range",
  (name: string, set: number, binding: number) =>
    `'${name}' would have set ${set} and binding ${binding}, but both must be from 0 to 4294967295`,
);
export const unusualRegisterClass = warning(
  "register-class",
  (name: string, expected: string, given: string) => `'${name}' takes a '${expected}' register, not '${given}'`,
);
export const wrongRegisterClass = error(
  "wrong-register-class",
  (name: string, expected: string, given: string) => `'${name}' needs a '${expected}' register, not '${given}'`,
);
export const bindingCollision = warning(
  "binding-collision",
  (name: string, other: string, set: number, binding: number) =>
    `'${name}' and '${other}' are of different kinds, but both have binding ${binding} in set ${set}`,
);
export const registerCollision = error(
  "register-collision",
  (name: string, other: string, set: number, binding: number) =>
    `'${name}' and '${other}' are used together, but both have binding ${binding} in set ${set}; give one another register`,
);
export const linkedResourceMismatch = error(
  "linked-resource-mismatch",
  (name: string, what: string) => `'${name}' has a different ${what} in an earlier stage`,
);
export const misplacedQualifier = error(
  "misplaced-layout",
  (qualifier: string) =>
    `layout(${qualifier}) can change only a whole cbuffer, tbuffer, push constant or shader record`,
);
export const badAlignment = error(
  "bad-alignment",
  (alignment: number) => `the alignment ${alignment} is not a power of 2`,
);
export const ignoredAlignment = warning(
  "ignored-alignment",
  () => "layout(align) is ignored here, as glslang ignores it; give the members offsets instead",
);
export const duplicateConstantId = error(
  "duplicate-constant-id",
  (name: string, other: string, id: number) => `'${name}' and '${other}' both have the constant id ${id}`,
);
export const sharedConstantId = warning(
  "shared-constant-id",
  (name: string, other: string, id: number) =>
    `'${name}' and '${other}' share the constant id ${id}, so one value sets both`,
);
