// Wraps any pixel shader so that it fits the preview's one pipeline. Its entry point becomes a plain function, and a
// new one makes up its inputs from a texture coordinate and turns its first output into a colour. No name that the
// compiler writes starts with an underscore.

/** A parameter or a member of the result, as the compiler writes it. */
interface Declaration {
  readonly attributes: string;
  readonly name: string;
  readonly type: string;
  readonly lanes: number;
}

export const VERTEX_ENTRY = "_corner";
export const PIXEL_ENTRY = "_pixel";

const COVERING_TRIANGLE = `
struct _Corner { @builtin(position) position: vec4f, @location(0) uv: vec4f }

@vertex fn ${VERTEX_ENTRY}(@builtin(vertex_index) i: u32) -> _Corner {
  let uv = vec4f(f32(i & 1) * 2, f32(i & 2), 0, 1);
  return _Corner(vec4f(uv.x * 2 - 1, 1 - uv.y * 2, 0, 1), uv);
}`;

function declarationsIn(text: string): Declaration[] {
  return Array.from(text.matchAll(/(@[^:]*) ([^\s:]+): (vec(\d)\w|\w+)/g), ([, attributes, name, type, lanes]) => {
    return { attributes, name, type, lanes: Number(lanes ?? 1) };
  });
}

const isBuiltIn = ({ attributes }: Declaration): boolean => attributes.startsWith("@builtin");

/** One channel is shown as grey, and so is depth if there is no colour. */
function colorOf(outputs: readonly Declaration[]): string {
  const shown =
    outputs.find((each) => !isBuiltIn(each)) ?? outputs.find(({ attributes }) => attributes.includes("frag_depth"));
  if (!shown) throw new Error("This pixel shader writes no colour or depth, so there is nothing to draw.");
  const value = `_result.${shown.name}`;
  const channels = [`vec3f(f32(${value}))`, `vec2f(${value}), 0`, `vec3f(${value})`, `vec4f(${value}).rgb`];
  return `vec4f(${channels[shown.lanes - 1]}, 1)`;
}

/** Throws a message for the user if there is nothing to draw. */
export function withHarness(wgsl: string, entryPoint: string): string {
  const head = `@fragment\nfn ${entryPoint}(`;
  const start = wgsl.indexOf(head);
  const end = wgsl.indexOf(" {\n", start);
  const [parameterText, resultType] = wgsl.slice(start + head.length, end).split(" -> ");
  const inputs = declarationsIn(parameterText);
  const [, members = ""] = wgsl.split(`struct ${resultType} {`);
  const color = colorOf(declarationsIn(members.slice(0, members.indexOf("}"))));
  const parameters = inputs.map(({ name, type }) => `${name}: ${type}`);
  const builtIns = inputs.filter(isBuiltIn).map(({ attributes, name, type }) => `${attributes} ${name}: ${type}`);
  const args = inputs.map((each) => (isBuiltIn(each) ? each.name : `${each.type}(_uv.${"xyzw".slice(0, each.lanes)})`));
  return `${wgsl.slice(0, start)}fn _shader(${parameters.join(", ")}) -> ${resultType}${wgsl.slice(end)}
${COVERING_TRIANGLE}

@fragment fn ${PIXEL_ENTRY}(@location(0) _uv: vec4f, ${builtIns.join(", ")}) -> @location(0) vec4f {
  let _result = _shader(${args.join(", ")});
  return ${color};
}`;
}
