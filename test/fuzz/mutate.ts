// Damages a shader as a person in the middle of an edit might, or worse.
import { times } from "../random/dice.js";

const TOKEN = /\s+|\/\/.*|[A-Za-z_]\w*|\d[\w.]*|[-+*/<>=!&|:]{1,2}|./g;
const STRANGERS = `float float1 float3 float4x4 int2x3 float1x3 uint bool bool2 half double uint64_t void Texture2D
  RWTexture2D<float> SamplerState RWStructuredBuffer<int> ByteAddressBuffer struct static const groupshared uniform in out
  inout precise row_major nointerpolation template typename this return break continue discard if else for switch case
  default 0 1 -1 4294967295 1e40 0.5 true "text" ( ) [ ] { } < > , ; : :: . ? = += ++ ! ~ * % << && # .x .xyzw ._m00 [0] [2]
  [] SV_Position SV_Target SV_Depth [unroll] __proto__ constructor`.split(/\s+/);

const kindOf = (token) =>
  /^(float|u?int|bool|half|double)/.test(token)
    ? "type"
    : /^\d/.test(token)
      ? "number"
      : /^\w/.test(token)
        ? "name"
        : "mark";

/** Each edits `tokens` at `at`. Swaps within a kind often still parse, and so reach the later phases. */
const EDITS = [
  (tokens, at) => tokens.splice(at, 1),
  (tokens, at, dice) => tokens.splice(at, 1 + dice.below(20)),
  (tokens, at, dice) => tokens.splice(at, dice.below(2), ` ${dice.pick(STRANGERS)} `),
  (tokens, at, dice) => tokens.splice(at, 0, ...tokens.slice(at, at + 1 + dice.below(20))),
  ...times(6, () => (tokens, at, dice) => {
    const alike = [...times(30, () => dice.pick(tokens)), ...times(dice.below(2) * 10, () => dice.pick(STRANGERS))];
    tokens[at] = alike.findLast((token) => token.trim() && kindOf(token) === kindOf(tokens[at])) ?? tokens[at];
  }),
];

export function mutate(source, dice) {
  if (dice.chance(2)) return Uint8Array.from(times(dice.below(200), () => dice.below(256)));
  if (dice.chance(5)) return source.slice(0, dice.below(source.length + 1));
  const tokens = source.match(TOKEN) ?? [];
  for (let edits = dice.pick([1, 1, 1, 2, 3]); edits > 0; edits--) {
    const at = times(50, () => dice.below(tokens.length)).find((i) => /^(?!\s|\/\/)/.test(tokens[i] ?? " "));
    if (at !== undefined) dice.pick(EDITS)(tokens, at, dice);
  }
  return tokens.join("");
}
