// Checks that no two specialization constants of a shader have one id.
import type { Session } from "../base/session.js";
import { findAttribute, Storage, Variable } from "../tree/declarations.js";
import type { LoweredShader } from "../tree/shader.js";
import * as messages from "./messages.js";

export function checkConstantIds({ declarations, reached }: LoweredShader, { settings, diagnostics }: Session): void {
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
      const clashes = reached.has(constant) && reached.has(holder) && constant.type !== holder.type;
      const isTolerated = settings.dialect.bindings.toleratesSharedIds && !clashes;
      diagnostics
        .report(
          isTolerated ? messages.sharedConstantId : messages.duplicateConstantId,
          constant.pos,
          constant.name,
          holder.name,
          id,
        )
        .note(holder.pos, `'${holder.name}' is declared here`);
    }
  }
}
