// DXC's flags. Each may start with `/` too.
import type { BindingSlot } from "../../base/dialect/bindings.js";
import type { Command, Format } from "../command.js";
import { Failure } from "../failure.js";
import { stageNamed } from "../stages.js";
import { addPreamble, define, SOURCE_DEBUG, setEntryPoint, setTarget } from "./common.js";
import { accepted, type Flag, flag, refused, sets, setsOption, setsRule, takesText } from "./flag.js";
import type { Words } from "./words.js";

const YEARS = { 2016: 2016, 2017: 2017, 2018: 2018, 2021: 2021, "202x": 2029 };

const NEWEST_MINOR_MODEL = 10;
/** What DXC's macros give for the x of lib_6_x. */
const OFFLINE_MINOR_MODEL = 15;

function setProfile({ options }: Command, words: Words): void {
  const profile = words.text();
  const [, kind, major, digits] = /^=?([vhdgpcma]s|lib)_([456])_(\d+|(?<=lib_6_)x)$/.exec(profile) ?? [];
  if (!kind || Number(digits) > NEWEST_MINOR_MODEL)
    throw new Failure(`'${profile}' is not a profile such as vs_6_0, ps_6_6 or lib_6_3`);
  options.stage = stageNamed(kind);
  // DXC promotes older profiles to 6.0.
  const minor = major !== "6" ? 0 : digits === "x" ? OFFLINE_MINOR_MODEL : Number(digits);
  options.shaderModel = Number(`6${minor}`);
}

function addDebugInfo({ options }: Command, words: Words): void {
  const lines = { lines: true };
  const rich = { ...lines, nonSemantic: true };
  const kinds = { file: lines, source: SOURCE_DEBUG, line: lines, tool: {}, rich, vulkan: rich };
  const withSource = { ...rich, source: true };
  const chosen = words.keyOf({
    ...kinds,
    "rich-with-source": withSource,
    "vulkan-with-source": withSource,
    "vulkan-with-source-test": withSource,
  });
  const withoutZi = options.debug?.core ? { core: false, nonSemantic: false } : {};
  options.debug = { ...options.debug, ...withoutZi, ...chosen };
}

/** `-Zi` gives both kinds of debug information, unless `-fspv-debug`, before or after it, chooses one. */
function addAllDebugInfo({ options }: Command): void {
  const kinds = options.debug?.lines ? {} : { nonSemantic: true, core: true };
  options.debug = { ...options.debug, ...SOURCE_DEBUG, ...kinds };
}

/** Older versions of DXC take the output's name after the flag. It is there if the input is somewhere else. */
function preprocessOnly(command: Command, words: Words): void {
  const isFile = (ahead: number): boolean =>
    /^[^-]/.test(words.peek(ahead) ?? "-") && !/^\/\w+$/.test(words.peek(ahead) ?? "");
  command.action = "preprocess";
  if (isFile(0) && (command.inputs.length > 0 || isFile(1))) command.output = words.text();
}

/** Undefined for `all`. */
function space(words: Words): number | undefined {
  if (words.peek() !== "all") return words.number();
  words.text();
  return undefined;
}

function shift(of: "b" | "t" | "s" | "u"): Flag {
  return flag(`-fvk-${of}-shift N SPACE|all`, `Add N to the bindings of ${of} registers.`, (command, words) => {
    command.shifts.push({ of, by: words.number(), set: space(words), stage: undefined });
  });
}

function slot(name: string, what: string, rule: "globals" | "resourceHeap" | "samplerHeap" | "counterHeap"): Flag {
  return flag(`-fvk-bind-${name} BINDING SET`, `Bind ${what} here.`, (command, words) => {
    const chosen: BindingSlot = { binding: words.number(), set: words.number() };
    command.rule("bindings", { [rule]: chosen });
  });
}

function extraOutput(usage: string, help: string, format: Format): Flag {
  return flag(usage, help, (command, words) => {
    const path = words.text();
    command.extraOutputs.push({ path, format });
    command.dxcOutputs.push(path);
  });
}

export const dxcFlags = (): Flag[] => [
  sets("-spirv", "Write SPIR-V. Without it DXC writes DXIL, which we do not.", { saysSpirv: true }),
  flag("-T -T* PROFILE", "The stage and shader model, such as ps_6_0 or lib_6_3.", setProfile),
  flag("-E -E* NAME", "The function to compile.", setEntryPoint),
  flag("-Fo -Fo* FILE", "Write the output here. With no output file, the assembly is printed.", (command, words) => {
    command.output = words.text();
    command.dxcOutputs.push(command.output);
  }),
  takesText("-Fi -Fi* FILE", "With `-P`, write the preprocessed text here.", "preprocessedFile"),
  extraOutput("-Fc -Fc* FILE", "Write SPIR-V assembly.", "assembly"),
  extraOutput("-Fh -Fh* FILE", "Write a C header.", "dxc-header"),
  takesText("-Vn -Vn* NAME", "The header's variable. Default: g_ENTRY.", "variableName"),
  takesText("-Fe -Fe* FILE", "Write the diagnostics here too.", "errorFile"),
  flag("-D -D* NAME[=TEXT]", "Define a macro.", define),
  flag("-include FILE", "Include this file first.", (command, words) =>
    addPreamble(command, `#include "${words.text()}"`),
  ),
  flag("-P [FILE]", "Only preprocess, to this file, the `-Fi` file, or NAME.i beside the input.", preprocessOnly),
  flag("-Po FILE", "The same as `-P -Fi FILE`.", (command, words) => {
    command.action = "preprocess";
    command.preprocessedFile = words.text();
  }),
  sets("-Vi -H", "Print each file that is included.", { listsIncludes: true }),
  flag("-fdiagnostics-format clang|msvc|vi", "How a diagnostic gives its place.", (command, words) => {
    command.diagnosticStyle = words.oneOf(["clang", "msvc", "vi"]);
  }),
  setsRule("-ignore-line-directives", "Ignore `#line`.", "preprocessor", { ignoreLineDirectives: true }),
  sets("-M", "Only write the Make rule.", { action: "dependencies" }),
  flag("-HV -HV* YEAR", "2016, 2017, 2018, 2021 (the default) or 202x.", (command, words) => {
    command.rule("language", { year: words.keyOf<string, number>(YEARS) });
  }),
  setsOption("-O1 -O2 -O3", "Optimize (the default).", { optimization: "speed" }),
  setsOption("-O0 -Od", "Only legalize, keeping functions and variables.", { optimization: "legal" }),
  flag("-Zi", "Add the source, its lines, and all that a debugger needs.", addAllDebugInfo),
  flag("-fspv-debug KIND", "file, source, line, tool, vulkan or vulkan-with-source.", addDebugInfo),
  setsRule("-Zpr", "Matrices are row_major by default.", "language", { rowMajor: true }),
  setsRule("-Zpc", "Matrices are column_major by default.", "language", { rowMajor: false }),
  setsRule("-enable-16bit-types", "Make `half` 16 bits wide.", "language", { native16BitTypes: true }),
  flag("-denorm any|preserve|ftz", "What happens to denormal floats.", ({ options }, words) => {
    options.denormals = words.keyOf({ any: "any", preserve: "preserve", ftz: "flush" } as const);
  }),
  setsOption("-Gis", "Keep to IEEE arithmetic strictly.", { strictFloats: true }),
  setsRule("-ffinite-math-only", "`min`, `max` and `clamp` need not mind NaN.", "intrinsics", {
    nanAwareMinMax: false,
  }),
  setsRule("-fno-finite-math-only", "The opposite (the default).", "intrinsics", { nanAwareMinMax: true }),
  setsRule("-flegacy-macro-expansion", "Expand arguments before `##`, as FXC does.", "preprocessor", {
    expandBeforePasting: true,
  }),
  setsOption("-no-warnings", "Show no warnings.", { warnings: "off" }),
  flag("-fspv-target-env TARGET", "vulkan1.0 to vulkan1.4, vulkan1.1spirv1.4 or universal1.5.", setTarget),
  flag(
    "-fspv-extension NAME",
    "Allow only the extensions so named; KHR means all of Khronos's.",
    ({ options }, words) => {
      options.extensions = [...(options.extensions ?? []), words.text()];
    },
  ),
  flag("-fspv-entrypoint-name NAME", "The entry point's name in the output.", ({ options }, words) => {
    options.outputEntryPoint = words.text();
  }),
  setsRule("-fspv-reflect", "Decorate with semantics, counters and types.", "code", { reflectionDecorations: true }),
  setsRule("-fspv-flatten-resource-arrays", "Split arrays of resources.", "resources", { flattenArrays: true }),
  setsRule("-fspv-use-unknown-image-format", "Give storage images no format.", "resources", {
    unknownImageFormats: true,
  }),
  setsRule("-fspv-use-legacy-buffer-matrix-order", "Raw buffers hold matrices by rows.", "resources", {
    legacyBufferMatrixOrder: true,
  }),
  setsOption("-fspv-preserve-bindings", "Keep unused resources.", { keepBindings: true }),
  setsOption("-fspv-preserve-interface", "Keep unused stage variables.", { keepInterface: true }),
  setsOption("-fspv-enable-maximal-reconvergence", "Ask for maximal reconvergence.", { maximalReconvergence: true }),
  setsOption("-fspv-use-vulkan-memory-model", "Use the Vulkan memory model.", { vulkanMemoryModel: true }),
  setsOption("-fspv-use-descriptor-heap", "Take the heaps from SPV_EXT_descriptor_heap.", { descriptorHeaps: true }),
  setsOption("-fspv-use-emulated-heap", "Give the heaps bindings, as by default.", { descriptorHeaps: false }),
  setsRule("-fvk-use-gl-layout", "Lay buffers out by std140 and std430.", "layout", { packing: "gl" }),
  setsRule("-fvk-use-dx-layout", "Lay buffers out as Direct3D does.", "layout", { packing: "dx" }),
  flag("-fvk-use-scalar-layout", "Align members to their scalars, unless `-fvk-use-dx-layout` is given.", (command) => {
    if (command.options.rules.layout?.packing !== "dx") command.rule("layout", { packing: "scalar" });
  }),
  shift("b"),
  shift("t"),
  shift("s"),
  shift("u"),
  setsRule("-fvk-auto-shift-bindings", "Shift resources without a register too.", "bindings", { shiftAutomatic: true }),
  flag("-fvk-bind-register -vkbr REGISTER SPACE BINDING SET", "Bind a register here.", (command, words) => {
    const register = words.text().toLowerCase();
    command.registers.push({
      register,
      space: words.number(),
      binding: words.number(),
      set: words.number(),
      stage: undefined,
    });
  }),
  slot("globals", "the loose uniforms", "globals"),
  slot("resource-heap", "ResourceDescriptorHeap", "resourceHeap"),
  slot("sampler-heap", "SamplerDescriptorHeap", "samplerHeap"),
  slot("counter-heap", "the heap's counters", "counterHeap"),
  flag("-auto-binding-space SET", "The set of resources that name none.", (command, words) => {
    command.stageSets.push({ stage: undefined, set: words.number() });
  }),
  setsRule("-fvk-invert-y", "Negate the y of the output position.", "stageIo", { invertY: true }),
  setsRule("-pack-optimized -pack_optimized", "Pack small stage variables into shared locations.", "stageIo", {
    packsSignatures: true,
  }),
  setsRule("-fvk-use-dx-position-w", "Give SV_Position.w as Direct3D does.", "stageIo", { reciprocalW: true }),
  setsRule("-fvk-support-nonzero-base-instance", "SV_InstanceID starts at 0.", "stageIo", {
    subtractBaseInstance: true,
  }),
  setsRule("-fvk-support-nonzero-base-vertex", "SV_VertexID starts at 0.", "stageIo", { subtractBaseVertex: true }),
  flag("-fvk-stage-io-order alpha|decl", "The order of locations.", (command, words) => {
    command.rule("stageIo", { order: words.keyOf({ alpha: "alphabetical", decl: "declaration" } as const) });
  }),
  sets("-help -?", "Show this help.", { action: "help" }),
  accepted(
    "-nologo -Vd -Ges -Gec -Gfa -Gfp -Zss -Zsb -Qembed_debug -Qstrip_debug -Qstrip_reflect -Qstrip_priv -Qstrip_rootsignature " +
      "-all-resources-bound -all_resources_bound -res-may-alias -res_may_alias -fspv-reduce-load-size " +
      "-fspv-fix-func-call-arguments -fdiagnostics-show-option -fno-diagnostics-show-option " +
      "-Gpp -Zs -Qsource_in_debug_module -pack-prefix-stable -pack_prefix_stable " +
      "-flegacy-resource-reservation -export-shaders-only -enable-lifetime-markers -disable-lifetime-markers " +
      "-fvk-allow-rwstructuredbuffer-arrays -enable-payload-qualifiers -disable-payload-qualifiers",
    "Accepted; they change nothing here.",
  ),
  accepted(
    "-Cc -Lx -Ni -No -v -verbose -Qunused-arguments -Qkeep_reflect_in_dxil -Qstrip_reflect_from_dxil " +
      "-Qpdb_in_private -fdisable-loc-tracking -fnew-inlining-behavior -force-zero-store-lifetimes " +
      "-no-legacy-cbuf-layout -not_use_legacy_cbuf_load -ignore-opt-semdefs -print-after-all -ftime-report " +
      "-ftime-trace -ftime-trace=* -print-before-all -preserve-intermediate-values -skip-serialization " +
      "-disable-exception-handling -fdiagnostics-color",
    "Accepted; they concern DXIL or DXC's own reports, and change no SPIR-V.",
  ),
  accepted(
    "-Frs -Fsh -exports -binding-table-define -opt-enable -opt-disable -memdep-block-scan-limit " +
      "-ftime-trace-granularity -print-before -print-after -precise-output -ignore-semdef -override-semdef VALUE",
    "The same.",
  ),
  flag("-opt-select NAME VALUE", "The same.", (_, words) => {
    words.text();
    words.text();
  }),
  flag(
    "-Oconfig PASSES",
    "Only `-O` or `-Os`; other lists of spirv-opt's passes are refused.",
    ({ options }, words) => {
      options.optimization = words.keyOf({ "-O": "speed", "-Os": "size" } as const);
    },
  ),
  accepted(
    "-encoding -rootsig-define -force-rootsig-ver -validator-version -select-validator -default-linkage " +
      "-fspv-max-id -ferror-limit VALUE",
    "Accepted; they change nothing here.",
  ),
  refused(
    "-Fd -Fre -dumpbin -link -recompile -metal -getprivate -setprivate -extractrootsignature -setrootsignature -verifyrootsignature",
    "it is for DXIL",
  ),
  refused("-fcgl -Odump -verify -ast-dump -fspv-print-all", "it concerns DXC's own workings"),
];
