// The `uniform` parameters of entry points become globals: resources, or members of the block of loose uniforms.
import { Modifier } from "../../base/modifier.js";
import { NO_POSITION, type Position } from "../../base/position.js";
import { Storage, traitsWith, Variable } from "../../tree/declarations.js";
import { member, type Node, reference } from "../../tree/nodes.js";
import { isDescriptor } from "../../tree/objects.js";
import { innermost, setFields, structType } from "../../tree/types.js";
import type { Lowering } from "../lowering.js";

export function isUniformParameter({ type, traits }: Variable): boolean {
  const object = innermost(type).object;
  return object ? isDescriptor(object) : (traits.modifiers & Modifier.Uniform) !== 0;
}

export class UniformParameters {
  /** The globals that the source does not have. */
  readonly globals: Variable[] = [];
  private block: Variable | undefined = undefined;

  constructor(private readonly lowering: Lowering) {}

  /** Gives the global's value. */
  declare(parameter: Variable, pos: Position): Node {
    const { name, type } = parameter;
    const traits = traitsWith(parameter.traits, {
      modifiers: parameter.traits.modifiers & ~(Modifier.In | Modifier.Out),
    });
    if (type.hasObjects) {
      const resource = new Variable(name, type, Storage.Resource, parameter.pos, traits);
      this.globals.push(resource);
      return reference(resource, NO_POSITION);
    }
    this.block ??= this.growableBlock(parameter.pos);
    const struct = this.block.type;
    setFields(struct, [...struct.fields, { name, type, pos: parameter.pos, traits, isBase: false }]);
    return member(reference(this.block, pos), struct.fields.length - 1, pos);
  }

  private growableBlock(pos: Position): Variable {
    for (const source of this.lowering.program.declarations) {
      if (!(source instanceof Variable) || source.storage !== Storage.GlobalBlock) continue;
      const type = structType(source.type.name, source.type.fields);
      const copy = new Variable(source.name, type, source.storage, source.pos, source.traits);
      this.lowering.replacements.set(source, copy);
      return copy;
    }
    const block = new Variable("", structType("$Global", []), Storage.GlobalBlock, pos);
    this.globals.push(block);
    return block;
  }
}
