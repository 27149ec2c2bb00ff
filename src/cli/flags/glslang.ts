// glslang's flags.
import { SPIRV_VERSIONS } from "../../api/options.js";
import type { Command } from "../command.js";
import { Failure } from "../failure.js";
import { addPreamble, define, SOURCE_DEBUG, setTarget } from "./common.js";
import { accepted, type Flag, flag, refused, sets, setsOption, setsRule, takesText } from "./flag.js";
import { resourceSetBinding, shiftFlag } from "./shifts.js";
import type { Words } from "./words.js";

const VULKAN_ONLY = "only Vulkan and WebGPU are targets";

function setEnvironment(command: Command, words: Words): void {
  const name = words.peek() ?? "";
  if (name.startsWith("opengl")) throw new Failure(`'${words.flag} ${name}' is not supported: ${VULKAN_ONLY}`);
  command.generates = true;
  if (!name.startsWith("spirv")) return setTarget(command, words);
  command.options.spirvVersion = words.keyOf(Object.fromEntries(SPIRV_VERSIONS.map((each) => [`spirv${each}`, each])));
}

function dump(usage: string, help: string, name: "tree" | "uniforms"): Flag {
  return flag(usage, help, ({ options }) => Object.assign(options, { dumps: { ...options.dumps, [name]: true } }));
}

const shift = (kind: string, short: string): string => `--shift-${kind}-binding --shift-${kind}-bindings ${short}`;

export const glslangFlags = (): Flag[] => [
  accepted("-D", "The input is HLSL."),
  sets("-V -V100", "Write SPIR-V, by default to STAGE.spv. Without it the input is only checked.", { generates: true }),
  sets("-H", "Print the module in glslang's form.", { generates: true, listing: "glslang" }),
  sets("--spirv-dis", "Print the module as SPIR-V assembly.", { listing: "assembly" }),
  dump("-i", "Print the tree.", "tree"),
  dump("-q", "Print the uniforms and stage variables.", "uniforms"),
  flag("--target-env TARGET", "vulkan1.0 to vulkan1.4, or spirv1.0 to spirv1.6.", setEnvironment),
  flag("--client vulkan100", "The same as `-V`.", (command, words) => {
    command.generates = words.keyOf({ vulkan100: true });
  }),
  flag(
    "-Od",
    "Neither optimize nor legalize, so the module may be invalid. Without `-V` or `-D`, the same as `-O0`.",
    (command) => {
      command.options.optimization = command.style === "glslang" ? "raw" : "legal";
    },
  ),
  setsOption("--keep-uncalled --ku", "Keep uncalled functions.", { keepUncalled: true }),
  takesText(
    "--source-entrypoint --sep NAME",
    "The function to compile; `-e` names it in the output.",
    "sourceEntryPoint",
  ),
  flag("--define-macro --D NAME[=TEXT]", "Define a macro.", define),
  flag("--undef-macro --U NAME", "Undefine a macro.", (command, words) => command.defines.push([words.text(), null])),
  flag("-P* --P --preamble-text TEXT", "Compile this before the file.", (command, words) =>
    addPreamble(command, words.text()),
  ),
  flag("--stdin", "Read standard input.", (command) => command.addInput("-")),
  flag("-x", "Save the module as hexadecimal text.", (command) => {
    if (command.format !== "glslang-header") command.format = "glslang-hex";
  }),
  flag("--variable-name --vn NAME", "Save the module as a C array.", (command, words) => {
    command.variableName = words.text();
    command.format = "glslang-header";
  }),
  setsOption("-gV", "Add NonSemantic.Shader.DebugInfo.100.", { debug: { lines: true, nonSemantic: true } }),
  setsOption("-gVS", "The same, with the source.", { debug: { ...SOURCE_DEBUG, nonSemantic: true } }),
  shiftFlag(shift("sampler", "--ssb"), "samplers", "sampler"),
  shiftFlag(shift("texture", "--stb"), "textures", "texture"),
  shiftFlag(shift("image", "--sib"), "storage images", "image"),
  shiftFlag(`${shift("ubo", "--sub")} ${shift("cbuffer", "--scb")} --shift-UBO-binding`, "constant buffers", "ubo"),
  shiftFlag(shift("ssbo", "--sbb"), "storage buffers", "ssbo"),
  shiftFlag(shift("uav", "--suavb"), "UAVs", "uav"),
  shiftFlag(shift("combined-sampler", "--scsb"), "combined samplers", "combined"),
  shiftFlag(shift("as", "--sab"), "acceleration structures", "as"),
  flag(
    "--resource-set-binding --resource-set-bindings --rsb [STAGE] SET|(REGISTER SET BINDING)...",
    "Choose the set of all resources, or the slots of single registers.",
    resourceSetBinding,
  ),
  setsRule("--hlsl-iomap --hlsl-iomapper --hlsl-iomapping", "Shift by register letter.", "bindings", {
    hlslIoMap: true,
  }),
  setsRule("--bindings-per-resource-type", "Number each kind of resource by itself.", "bindings", {
    countPerClass: true,
  }),
  accepted("--auto-map-bindings --auto-map-binding --amb", "Resources without a register always get a free binding."),
  accepted("--auto-map-locations --aml", "Stage variables always get locations."),
  accepted("--hlsl-offsets", "HLSL's packing is always used."),
  setsRule("--auto-sampled-textures", "Make textures combined samplers, and drop samplers.", "resources", {
    combineSamplers: true,
  }),
  setsRule("--flatten-uniform-arrays --flatten-uniform-array --fua", "Split arrays of resources.", "resources", {
    flattenArrays: true,
  }),
  setsRule("--no-storage-format --nsf", "Give storage images no format.", "resources", { unknownImageFormats: true }),
  flag("--hlsl-dx9-compatible", "Use Direct3D 9's samplers and semantics.", (command) => {
    command.rule("resources", { dx9Samplers: true });
    command.rule("stageIo", { dx9Semantics: true });
  }),
  setsRule("--hlsl-dx-position-w", "Give SV_Position.w as Direct3D does.", "stageIo", { reciprocalW: true }),
  setsRule("--invert-y --iy", "Negate the y of the output position.", "stageIo", { invertY: true }),
  setsRule("--hlsl-enable-16bit-types", "Make `half` 16 bits wide.", "language", { native16BitTypes: true }),
  setsRule("--nan-clamp", "`min`, `max` and `clamp` prefer a number to NaN.", "intrinsics", { nanAwareMinMax: true }),
  setsRule("-fhlsl_functionality1", "Decorate with semantics and counters.", "code", { reflectionDecorations: true }),
  setsRule("--discard-is-terminate", "`discard` ends the invocation.", "code", { discardTerminates: true }),
  setsOption("--suppress-warnings", "Show no warnings.", { warnings: "off" }),
  sets("--quiet", "Do not print the files' names.", { quiet: true }),
  sets("-s", "Print no diagnostics.", { quiet: true, silent: true }),
  sets("--error-column", "Show columns in diagnostics.", { errorColumns: true }),
  sets("--absolute-path", "Show absolute paths in diagnostics.", { absolutePaths: true }),
  sets("--validate-io", "The same as `-l`.", { link: true }),
  sets("-v", "Show the version.", { action: "version" }),
  sets("-dumpversion -dumpfullversion", "Show the version's number alone.", { action: "bare-version" }),
  accepted(
    "-C -t -d -r --relaxed-errors --enhanced-msgs --spirv-val --lto --relax-set-binding-limits",
    "Accepted; they change nothing for HLSL here.",
  ),
  refused("-G -G100", VULKAN_ONLY),
  refused(
    "-R -u* --glsl-version --no-link --uniform-base --set-atomic-counter-block --sacb --set-block-backing " +
      "--set-default-uniform-block --sdub",
    "it is for GLSL or OpenGL",
  ),
  refused("-c -m --dump-builtin-symbols", "it concerns glslang's own workings"),
  refused(
    "--reflect-all-block-variables --reflect-basic-array-suffix --reflect-intermediate-io " +
      "--reflect-separate-buffers --reflect-strict-array-suffix --reflect-unwrap-io-blocks",
    "use --reflect FILE, which lists everything",
  ),
];
