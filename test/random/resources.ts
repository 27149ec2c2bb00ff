// Arrays of resources. `Tables` is an array of buffers, and `Chosen` a static array whose elements are assigned from
// it. The evaluator knows a buffer by its index in `Tables`.
export const TABLE_COUNT = 3;
export const TABLE_LENGTH = 4;
export const FIRST_CHOSEN = [2, 0];

export const RESOURCE_DECLARATIONS = `StructuredBuffer<int> Tables[${TABLE_COUNT}] : register(t8);
static StructuredBuffer<int> Chosen[${FIRST_CHOSEN.length}] = { ${FIRST_CHOSEN.map((i) => `Tables[${i}]`).join(", ")} };`;

/** An index below `count`. `varying` makes a uint expression. */
export function indexBelow(count, dice, varying) {
  const at = dice.below(count);
  if (dice.chance(60)) return { text: String(at), value: () => at };
  const { text, value } = varying();
  return { text: `NonUniformResourceIndex(${text} % ${count}u)`, value: (frame) => value(frame) % count };
}

export function anyResource(dice, varying, mayBeChosen) {
  const isChosen = mayBeChosen && dice.chance(60);
  const { text, value } = indexBelow(isChosen ? FIRST_CHOSEN.length : TABLE_COUNT, dice, varying);
  if (!isChosen) return { text: `Tables[${text}]`, value };
  return { text: `Chosen[${text}]`, value: (frame) => frame.chosen[value(frame)] };
}
