// Writes pipelines as a JavaScript module.
import type { Pipeline } from "../pipeline/types.js";

/** One permutation of a shader, or the only form of it. */
export interface Variant<Code extends string | Uint32Array = string> {
  /** The macros that vary, with their values here. */
  readonly macros: readonly (readonly [name: string, text: string])[];
  readonly pipeline: Pipeline<Code>;
}

/** One module that has every entry point. A pipeline of one stage is that module. */
export interface WholeModule {
  readonly code: string | Uint32Array;
  readonly stage: string;
  readonly entryPoint: string;
  readonly reflection?: object | undefined;
}

export interface ModuleOptions {
  /** Where to import the run-time helpers from. Default: `hlslang/webgpu`. */
  readonly runtime?: string;
  /** Whether to accept Vite's hot updates. */
  readonly hot?: boolean;
  /** Exported beside a pipeline of several stages, or in place of one. */
  readonly whole?: WholeModule | undefined;
}

type AnyVariant = Variant<string> | Variant<Uint32Array>;

/** Safe inside an inline `<script>` too. */
export function literal(value: unknown): string {
  if (value instanceof Uint32Array) return `/* @__PURE__ */ new Uint32Array([${value}])`;
  // In an object literal, only a computed key of this name makes a property.
  const json = JSON.stringify(value).replace(/(?<=[{,])"__proto__":/g, '["__proto__"]:');
  return json.replaceAll("<", (_, at: number, text: string) => (/[/!]/.test(text[at + 1]) ? "\\u003c" : "<"));
}

/** Each export stands alone, so that a bundler can drop what is not imported. */
export function printModule(
  variants: readonly AnyVariant[],
  { runtime = "hlslang/webgpu", hot, whole }: ModuleOptions = {},
): string {
  const values = new Values();
  const [first] = variants;
  if (!first)
    return whole
      ? `${exportsOf(wholeFields(whole, values), values)}export default { code, stage, entryPoint, reflection };\n`
      : "";
  const isWgsl = "webgpu" in first.pipeline.reflection;
  const isPermuted = first.macros.length > 0;
  const fields = variants.map(({ pipeline }) => fieldsOf(pipeline, whole, values));
  const shaders = fields.map((own, i) => {
    const all = `{ ${Object.entries(own)
      .map(([name, value]) => `${name}: ${value}`)
      .join(", ")} }`;
    const pipeline = `{ stages: ${own.stages}, reflection: ${values.name(variants[i].pipeline.reflection)} }`;
    return `const shader${i} = ${isWgsl ? `/* @__PURE__ */ createShader(${pipeline}, ${all})` : all};\n`;
  });
  const table = variants.map(({ macros }, i) => `[${literal(macros.map(([, text]) => text).join())}]: shader${i}`);
  const chooser = `/* @__PURE__ */ createPermutations(${literal(first.macros.map(([name]) => name))}, { ${table.join(", ")} })`;
  const imports = [
    isWgsl && "createShader",
    isPermuted && "createPermutations",
    isWgsl && hot && "replaceShaders",
  ].filter(Boolean);
  return [
    imports.length > 0 ? `import { ${imports.join(", ")} } from ${literal(runtime)};\n` : "",
    exportsOf(isPermuted ? {} : fields[0], values),
    ...shaders,
    `export default ${isPermuted ? chooser : "shader0"};\n`,
    isWgsl && hot ? acceptance(variants.length) : "",
  ].join("");
}

function acceptance(count: number): string {
  const shaders = Array.from({ length: count }, (_, i) => `shader${i}`);
  return `if (import.meta.hot) {
  import.meta.hot.accept();
  if (!replaceShaders(import.meta.hot.data, [${shaders.join(", ")}])) import.meta.hot.invalidate();
}
`;
}

/** Each export's expression, by its name. */
type Fields = Readonly<Record<string, string>>;

function fieldsOf(
  { stages, reflection }: AnyVariant["pipeline"],
  whole: WholeModule | undefined,
  values: Values,
): Fields {
  const each = Object.entries<{ code: string | Uint32Array; entryPoint: string }>(stages);
  const parts = each.map(
    ([stage, { code, entryPoint }]) => `${stage}: { code: ${values.name(code)}, entryPoint: ${literal(entryPoint)} }`,
  );
  const module = whole ?? (each.length === 1 ? { ...each[0][1], stage: each[0][0], reflection } : undefined);
  return {
    stages: `{ ${parts.join(", ")} }`,
    ...(module ? wholeFields(module, values) : { reflection: values.name(reflection) }),
  };
}

function wholeFields({ code, stage, entryPoint, reflection }: WholeModule, values: Values): Fields {
  return {
    code: values.name(code),
    stage: literal(stage),
    entryPoint: literal(entryPoint),
    reflection: values.name(reflection),
  };
}

function exportsOf(fields: Fields, values: Values): string {
  return (
    values.text() +
    Object.entries(fields)
      .map(([name, value]) => `export const ${name} = ${value};\n`)
      .join("")
  );
}

/** Permutations often share a stage or a reflection, which is then written once. */
class Values {
  private readonly names = new Map<string, string>();

  name(value: unknown): string {
    const text = literal(value);
    if (!this.names.has(text)) this.names.set(text, `value${this.names.size}`);
    return this.names.get(text) ?? "";
  }

  text(): string {
    return Array.from(this.names, ([text, name]) => `const ${name} = ${text};\n`).join("");
  }
}
