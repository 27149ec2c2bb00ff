// Checks that no two specialization constants of a shader have one id.
import type { Diagnostics } from "../base/diagnostics.js";
import { findAttribute, Storage, Variable } from "../tree/declarations.js";
import type { Shader } from "../tree/shader.js";
import * as messages from "./messages.js";

export function checkConstantIds({ declarations }: Shader, diagnostics: Diagnostics): void {
  let holders: Map<number, Variable> | undefined;
  for (const constant of declarations) {
    if (!(constant instanceof Variable) || constant.storage !== Storage.SpecConstant) continue;
    const attribute = findAttribute(constant.traits.attributes, "vk::constant_id");
    if (!attribute) continue;
    const id = Number(attribute.args[0]);
    holders ??= new Map();
    const holder = holders.get(id);
    if (!holder) holders.set(id, constant);
    else {
      diagnostics
        .report(messages.duplicateConstantId, constant.pos, constant.name, holder.name, id)
        .note(holder.pos, `'${holder.name}' is declared here`);
    }
  }
}
