// Every attribute that the compiler knows. Each row says what becomes of the attribute, so that none can be accepted
// and then forgotten: attributes.test.ts checks that the folder which a row names does read it.

/** What an attribute stands before. */
export const enum Subject {
  Function = 1,
  Parameter = 2,
  /** A variable outside functions, a `cbuffer` or `tbuffer`, or a member of one. */
  Global = 4,
  Local = 8,
  Field = 16,
  Struct = 32,
  /** A `typedef` or `using` that names a type. */
  Alias = 64,
  /** An `if`, a `switch` or a loop. */
  Control = 128,
  /** Any other statement. */
  Statement = 256,
}

/** A function stands for its result. */
const STAGE_VARIABLE = Subject.Function | Subject.Parameter | Subject.Field;
/** A resource may also be a `uniform` parameter of the entry point, or the field of a global struct. */
const RESOURCE = Subject.Global | Subject.Parameter | Subject.Field;

const DECORATED = STAGE_VARIABLE | Subject.Global | Subject.Local;
/** What may ask for a capability or an extension. */
const REQUIRER = DECORATED | Subject.Alias | Subject.Struct | Subject.Statement;
const ANYWHERE = REQUIRER | Subject.Control;

/** The checker has the number and kinds of arguments that each of these stands for. */
export type AttributeArguments =
  | "nothing"
  | "anything"
  | "count"
  | "optional count"
  | "number"
  | "string"
  | "binding and set"
  | "sizes"
  | "opcode and set"
  | "number and opcode"
  | "mode and integers"
  | "enumerant and integers"
  | "enumerant and constants"
  | "enumerant and strings";

export type AttributeUse =
  /** The folder or file under src/ that reads it. */
  | { readonly readBy: string }
  /** Why it cannot affect the result. */
  | { readonly ignored: string }
  /** The feature that it belongs to, as it completes "... belongs to X not supported". It is an error. */
  | { readonly unsupported: string };

export interface AttributeRow {
  readonly takes: AttributeArguments;
  /** Anywhere else it would not be read, so the checker warns. */
  readonly on: Subject;
  readonly use: AttributeUse;
}

const row = (takes: AttributeArguments, on: Subject, use: AttributeUse): AttributeRow => ({ takes, on, use });

const ENTRY: AttributeUse = { readBy: "lower/entry" };
const PIXEL_MODE = row("nothing", Subject.Function, ENTRY);
const FOR_DIAGNOSTICS = row("anything", ANYWHERE, { ignored: "it only turns a C++ compiler's warning on or off" });
const WORK_GRAPHS = row("anything", ANYWHERE, { unsupported: "work graphs, which are" });

/** By name, in lower case. */
export const ATTRIBUTES = {
  // Control flow.
  unroll: row("optional count", Subject.Control, { readBy: "generate" }),
  loop: row("nothing", Subject.Control, { readBy: "generate" }),
  dont_unroll: row("nothing", Subject.Control, { readBy: "generate" }),
  fastopt: row("nothing", Subject.Control, { readBy: "generate" }),
  branch: row("nothing", Subject.Control, { readBy: "generate" }),
  flatten: row("nothing", Subject.Control, { readBy: "generate" }),
  allow_uav_condition: row("nothing", Subject.Control, { ignored: "any loop may depend on writable memory" }),
  forcecase: row("nothing", Subject.Control, { ignored: "it only chooses how the hardware runs a switch" }),
  call: row("nothing", Subject.Control, { ignored: "it only chooses how the hardware runs a switch" }),

  // Functions and entry points.
  noinline: row("nothing", Subject.Function, { readBy: "generate" }),
  shader: row("string", Subject.Function, ENTRY),
  numthreads: row("sizes", Subject.Function, ENTRY),
  wavesize: row("sizes", Subject.Function, ENTRY),
  maxvertexcount: row("count", Subject.Function, ENTRY),
  instance: row("count", Subject.Function, ENTRY),
  domain: row("string", Subject.Function, ENTRY),
  partitioning: row("string", Subject.Function, ENTRY),
  outputtopology: row("string", Subject.Function, ENTRY),
  outputcontrolpoints: row("count", Subject.Function, ENTRY),
  patchconstantfunc: row("string", Subject.Function, ENTRY),
  maxtessfactor: row("number", Subject.Function, { ignored: "it promises a bound on the factors that are written" }),
  rootsignature: row("string", Subject.Function, { ignored: "the host gives Vulkan and WebGPU their layouts" }),
  earlydepthstencil: PIXEL_MODE,
  waveopsincludehelperlanes: PIXEL_MODE,
  "vk::post_depth_coverage": PIXEL_MODE,
  "vk::early_and_late_tests": PIXEL_MODE,
  "vk::depth_unchanged": PIXEL_MODE,
  "vk::stencil_ref_unchanged_front": PIXEL_MODE,
  "vk::stencil_ref_unchanged_back": PIXEL_MODE,
  "vk::stencil_ref_greater_equal_front": PIXEL_MODE,
  "vk::stencil_ref_greater_equal_back": PIXEL_MODE,
  "vk::stencil_ref_less_equal_front": PIXEL_MODE,
  "vk::stencil_ref_less_equal_back": PIXEL_MODE,

  // Stage variables.
  "vk::location": row("count", STAGE_VARIABLE, ENTRY),
  "vk::component": row("count", STAGE_VARIABLE, ENTRY),
  "vk::index": row("count", STAGE_VARIABLE, ENTRY),
  "vk::builtin": row("string", STAGE_VARIABLE, ENTRY),

  // Resources and uniforms.
  "vk::binding": row("binding and set", RESOURCE, { readBy: "bind" }),
  "vk::set": row("count", RESOURCE, { readBy: "bind" }),
  "vk::counter_binding": row("count", RESOURCE, { readBy: "bind" }),
  "vk::global_cbuffer_binding": row("binding and set", Subject.Global | Subject.Parameter, { readBy: "bind" }),
  "vk::input_attachment_index": row("count", RESOURCE, { readBy: "generate" }),
  "vk::image_format": row("string", RESOURCE, { readBy: "lower/resources" }),
  "vk::combinedimagesampler": row("nothing", RESOURCE, { readBy: "lower/resources" }),
  "spv::nonwritable": row("nothing", RESOURCE, { readBy: "generate" }),
  "spv::nonreadable": row("nothing", RESOURCE, { readBy: "generate" }),
  "vk::push_constant": row("nothing", Subject.Global, { readBy: "check/declarations" }),
  "vk::shader_record_ext": row("nothing", Subject.Global, { readBy: "check/declarations" }),
  "vk::shader_record_nv": row("nothing", Subject.Global, { readBy: "check/declarations" }),
  "vk::constant_id": row("count", Subject.Global, { readBy: "generate" }),
  "vk::offset": row("count", Subject.Global | Subject.Field, { readBy: "check/declarations" }),
  "vk::std140": row("nothing", Subject.Global, { readBy: "bind" }),
  "vk::std430": row("nothing", Subject.Global, { readBy: "bind" }),
  "vk::scalar": row("nothing", Subject.Global, { readBy: "bind" }),
  "vk::align": row("count", Subject.Global | Subject.Field, { readBy: "bind" }),
  "vk::aliased_pointer": row("nothing", ANYWHERE, { ignored: "every buffer pointer is taken to alias" }),
  raypayload: row("nothing", Subject.Struct, { ignored: "it only allows hints on which stages use a payload" }),

  // Inline SPIR-V.
  "vk::ext_instruction": row("opcode and set", Subject.Function, { readBy: "generate/inline" }),
  "vk::ext_literal": row("nothing", Subject.Parameter, { readBy: "generate/inline" }),
  "vk::ext_reference": row("nothing", Subject.Parameter, { readBy: "tree/inline-spirv.ts" }),
  "vk::ext_capability": row("count", REQUIRER, { readBy: "generate/inline" }),
  "vk::ext_extension": row("string", REQUIRER, { readBy: "generate/inline" }),
  "vk::ext_decorate": row("enumerant and integers", DECORATED, { readBy: "tree/inline-spirv.ts" }),
  "vk::ext_decorate_id": row("enumerant and constants", DECORATED & ~Subject.Field, { readBy: "tree/inline-spirv.ts" }),
  "vk::ext_decorate_string": row("enumerant and strings", DECORATED, { readBy: "tree/inline-spirv.ts" }),
  "vk::ext_storage_class": row("count", Subject.Global | Subject.Local, { readBy: "tree/inline-spirv.ts" }),
  "vk::ext_builtin_input": row("count", Subject.Global, { readBy: "lower/inline" }),
  "vk::ext_builtin_output": row("count", Subject.Global, { readBy: "lower/inline" }),
  "vk::ext_type_def": row("number and opcode", Subject.Function, { readBy: "lower/inline" }),
  "vk::spvexecutionmode": row("mode and integers", Subject.Function, { readBy: "lower/inline" }),

  maybe_unused: FOR_DIAGNOSTICS,
  nodiscard: FOR_DIAGNOSTICS,
  fallthrough: FOR_DIAGNOSTICS,

  nodelaunch: WORK_GRAPHS,
  nodeisprogramentry: WORK_GRAPHS,
  nodeid: WORK_GRAPHS,
  nodelocalrootargumentstableindex: WORK_GRAPHS,
  nodeshareinputof: WORK_GRAPHS,
  nodedispatchgrid: WORK_GRAPHS,
  nodemaxdispatchgrid: WORK_GRAPHS,
  nodemaxrecursiondepth: WORK_GRAPHS,
  nodemaxinputrecordspergraphentryrecord: WORK_GRAPHS,
  nodetrackrwinputsharing: WORK_GRAPHS,
  nodearraysize: WORK_GRAPHS,
  allowsparsenodes: WORK_GRAPHS,
  unboundedsparsenodes: WORK_GRAPHS,
  maxrecords: WORK_GRAPHS,
  maxrecordspernode: WORK_GRAPHS,
  maxrecordssharedwith: WORK_GRAPHS,
} satisfies Record<string, AttributeRow>;

export type AttributeName = keyof typeof ATTRIBUTES;

export const isAttributeName = (name: string): name is AttributeName => Object.hasOwn(ATTRIBUTES, name);
