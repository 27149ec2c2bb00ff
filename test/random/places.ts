// Assignable expressions. `locate(frame)` evaluates the indices once, and gives a getter and a setter.
import { times } from "./dice.js";
import { narrowed, scalarOf, vector, zip } from "./types.js";

export function variablePlace({ name, type, global, text = name }) {
  const locate = (frame) => {
    const holder = global ? frame.globals : frame.locals;
    return { get: () => holder.get(name), set: (value) => holder.set(name, value) };
  };
  return { type, text, locate };
}

/** Values are never changed in place, so a copy is just another reference. */
function partPlace(base, type, suffix, indexIn) {
  const locate = (frame) => {
    const whole = base.locate(frame);
    const index = indexIn(frame);
    return {
      get: () => whole.get()[index],
      set: (value) => whole.set(whole.get().with(index, narrowed(base.type, index, value))),
    };
  };
  return { type, text: base.text + suffix, locate };
}

function swizzlePlace(base, lanes) {
  const locate = (frame) => {
    const whole = base.locate(frame);
    const set = (value) => whole.set(whole.get().map((old, lane) => value[lanes.indexOf(lane)] ?? old));
    return { get: () => lanes.map((lane) => whole.get()[lane]), set };
  };
  const text = `${base.text}.${lanes.map((lane) => "xyzw"[lane]).join("")}`;
  return { type: vector(scalarOf(base.type), lanes.length), text, locate, isSwizzle: true };
}

/** One step into a place. `index` makes a uint expression. */
export function stepInto(base, dice, index) {
  const { kind, parts } = base.type;
  const at = dice.below(parts.length);
  if (kind === "struct") return partPlace(base, parts[at], `.m${at}`, () => at);
  if (!base.isSwizzle && dice.chance(kind === "array" ? 50 : 15)) {
    const { text, value } = index();
    return partPlace(base, parts[0], `[${text} % ${parts.length}u]`, (frame) => value(frame) % parts.length);
  }
  if (kind !== "vector") return partPlace(base, parts[0], `[${at}]`, () => at);
  if (dice.chance(55)) return partPlace(base, parts[0], `.${"xyzw"[at]}`, () => at);
  const unused = times(parts.length, (lane) => lane);
  const lanes = times(2 + dice.below(parts.length - 1), () => unused.splice(dice.below(unused.length), 1)[0]);
  return swizzlePlace(base, lanes);
}

export function update(slot, apply, operand) {
  slot.set(zip(apply, slot.get(), operand));
}
