// glslc's flags. Its conventions are those of glslang, which it is built on.
import { SPIRV_VERSIONS } from "../../api/options.js";
import { Failure } from "../failure.js";
import { setStage, setTarget } from "./common.js";
import { accepted, type Flag, flag, refused, sets, setsOption, setsRule, takesText } from "./flag.js";
import { resourceSetBinding, shiftFlag } from "./shifts.js";

export const glslcFlags = (): Flag[] => [
  flag("-x -x* hlsl", "The input is HLSL.", (_, words) => {
    if (words.oneOf(["hlsl", "glsl"]) === "glsl")
      throw new Failure("'-x glsl' is not supported: only HLSL is compiled");
  }),
  flag("-fshader-stage STAGE", "The stage of the files after it.", setStage),
  flag("-fentry-point NAME", "The entry point of the files after it.", (command, words) => {
    command.options.entryPoint = words.text();
  }),
  sets("-c", "Name each output after its input. Default: a.spv.", { separateOutputs: true }),
  sets("-S", "Write SPIR-V assembly.", { separateOutputs: true, format: "assembly" }),
  flag("-mfmt bin|c|num", "Save the module as words, a C initializer list, or numbers.", (command, words) => {
    command.format = words.keyOf({ bin: "binary", c: "c", num: "num" } as const);
  }),
  takesText("-o -o* FILE", "Write the output here.", "output"),
  sets("-M -MM", "Only write the Make rule.", { action: "dependencies", separateOutputs: true }),
  takesText("-MT TARGET", "The Make rule's target.", "depfileTarget"),
  flag("--target-env TARGET", "vulkan1.0 to vulkan1.4.", (command, words) => {
    if (words.peek() === "vulkan") words.joined = words.text().concat("1.0");
    setTarget(command, words);
  }),
  flag("--target-spv VERSION", "spv1.0 to spv1.6.", ({ options }, words) => {
    options.spirvVersion = words.keyOf(Object.fromEntries(SPIRV_VERSIONS.map((each) => [`spv${each}`, each])));
  }),
  shiftFlag("-fsampler-binding-base", "samplers", "sampler"),
  shiftFlag("-ftexture-binding-base", "textures", "texture"),
  shiftFlag("-fimage-binding-base", "storage images", "image"),
  shiftFlag("-fubo-binding-base -fcbuffer-binding-base", "constant buffers", "ubo"),
  shiftFlag("-fssbo-binding-base", "storage buffers", "ssbo"),
  shiftFlag("-fuav-binding-base", "UAVs", "uav"),
  flag(
    "-fresource-set-binding [STAGE] (REGISTER SET BINDING)...",
    "Choose the slots of registers.",
    resourceSetBinding,
  ),
  setsRule("-fhlsl-iomap", "Shift by register letter.", "bindings", { hlslIoMap: true }),
  setsRule("-fauto-combined-image-sampler", "Make textures combined samplers.", "resources", { combineSamplers: true }),
  setsRule("-fhlsl-16bit-types", "Make `half` 16 bits wide.", "language", { native16BitTypes: true }),
  setsRule("-fhlsl_functionality1 -fhlsl-functionality1", "Decorate with semantics and counters.", "code", {
    reflectionDecorations: true,
  }),
  setsRule("-finvert-y", "Negate the y of the output position.", "stageIo", { invertY: true }),
  setsRule("-fnan-clamp", "`min`, `max` and `clamp` prefer a number to NaN.", "intrinsics", { nanAwareMinMax: true }),
  setsOption("-fpreserve-bindings", "Keep unused resources.", { keepBindings: true }),
  accepted("-fauto-bind-uniforms -fauto-map-locations -fhlsl-offsets", "Always so."),
  accepted("-std VERSION", "Ignored for HLSL, as in glslc."),
  refused("-flimit=* -flimit-file --show-limits", "these limits are for GLSL"),
];
