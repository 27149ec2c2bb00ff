import { expect, test } from "vitest";
import { Scalar } from "../base/scalar.js";
import { Op } from "../grammar/enums.generated.js";
import { Builder } from "./builder.js";
import { Block, Flow } from "./instruction.js";
import { IrFunction, Module } from "./module.js";
import { verify } from "./verify.js";

/** A legal function with a loop, in which a branch gives a value. `damage` is given its parts before it is verified. */
function faultsAfter(damage) {
  const module = new Module();
  const { types, constants } = module;
  const func = new IrFunction("f", types.function(types.void, []), module.newId(), new Block(module.newId()));
  const builder = new Builder(module, func.body, func.variables);
  const uint = types.scalar(Scalar.Uint);
  const variable = builder.variable(uint);
  const parts = { module, builder, body: func.body };
  builder.repeat(4, (index) => {
    const square = () => builder.emit(Op.IMul, uint, [index, index]);
    const chosen = builder.branch(constants.bool(true), square, () => index);
    parts.branch = builder.block.insts.at(-1);
    parts.store = builder.write(variable, chosen);
  });
  builder.effect(Op.Return, []);
  module.functions = [func];
  module.isLegalized = true;
  damage({ ...parts, loop: func.body.insts[0] });
  return verify(module).join("\n");
}

const endOf = (block) => block.insts.at(-1);

test("a sound function has no faults", () => expect(faultsAfter(() => {})).toBe(""));

test.each([
  ["cannot end a block", ({ body }) => body.insts.pop()],
  ["must end its block", ({ builder }) => builder.effect(Op.Return, [])],
  ["is empty", ({ branch }) => branch.blocks[1].insts.pop()],
  ["cannot see", ({ store, branch }) => store.args.splice(1, 1, branch.blocks[0].insts[0])],
  ["cannot see", ({ loop, branch }) => endOf(loop.blocks[1]).args.splice(0, 1, branch.results[0])],
  ["passes the wrong values", ({ branch }) => endOf(branch.blocks[0]).args.pop()],
  ["passes the wrong values", ({ loop, module }) => loop.args.splice(0, 1, module.constants.float(0))],
  ["is outside its target", ({ loop, branch }) => Object.assign(endOf(loop.blocks[0]), { target: branch })],
  ["is not in its loop's body", ({ loop }) => Object.assign(endOf(loop.blocks[1]), { op: Flow.Continue, args: [] })],
  [
    "is not directly in",
    ({ loop, branch }) => Object.assign(endOf(branch.blocks[0]), { op: Flow.Repeat, target: loop }),
  ],
  ["needs one default", ({ branch }) => Object.assign(branch, { op: Flow.Switch })],
  ["is not legal", ({ branch }) => Object.assign(branch, { op: Flow.Region })],
  [
    "phi of a resource",
    ({ branch, module }) => Object.assign(branch.results[0], { type: module.types.handle(Op.TypeSampler) }),
  ],
  ["has no row", ({ store }) => Object.assign(store, { op: Op.CopyMemory })],
])("it is refused: %s", (fault, damage) => expect(faultsAfter(damage)).toContain(fault));
