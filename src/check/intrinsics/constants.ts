// The named flags and codes that built-in functions take and give. Each is a uint.
import type { Position } from "../../base/position.js";
import { Scope } from "../../grammar/enums.generated.js";
import { constant, type Node } from "../../tree/nodes.js";
import { UINT } from "../../tree/types.js";

export const UAV_MEMORY = 1;
export const GROUP_SHARED_MEMORY = 2;
export const GROUP_SYNC = 1;

const CONSTANTS: Readonly<Record<string, number>> = {
  RAY_FLAG_NONE: 0,
  RAY_FLAG_FORCE_OPAQUE: 0x1,
  RAY_FLAG_FORCE_NON_OPAQUE: 0x2,
  RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH: 0x4,
  RAY_FLAG_SKIP_CLOSEST_HIT_SHADER: 0x8,
  RAY_FLAG_CULL_BACK_FACING_TRIANGLES: 0x10,
  RAY_FLAG_CULL_FRONT_FACING_TRIANGLES: 0x20,
  RAY_FLAG_CULL_OPAQUE: 0x40,
  RAY_FLAG_CULL_NON_OPAQUE: 0x80,
  RAY_FLAG_SKIP_TRIANGLES: 0x100,
  RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES: 0x200,
  RAY_FLAG_FORCE_OMM_2_STATE: 0x400,
  RAYQUERY_FLAG_NONE: 0,
  RAYQUERY_FLAG_ALLOW_OPACITY_MICROMAPS: 1,
  RAYTRACING_PIPELINE_FLAG_NONE: 0,
  RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES: 0x100,
  RAYTRACING_PIPELINE_FLAG_SKIP_PROCEDURAL_PRIMITIVES: 0x200,
  COMMITTED_NOTHING: 0,
  COMMITTED_TRIANGLE_HIT: 1,
  COMMITTED_PROCEDURAL_PRIMITIVE_HIT: 2,
  CANDIDATE_NON_OPAQUE_TRIANGLE: 0,
  CANDIDATE_PROCEDURAL_PRIMITIVE: 1,
  HIT_KIND_NONE: 0,
  HIT_KIND_TRIANGLE_FRONT_FACE: 0xfe,
  HIT_KIND_TRIANGLE_BACK_FACE: 0xff,
  UAV_MEMORY,
  GROUP_SHARED_MEMORY,
  NODE_INPUT_MEMORY: 4,
  NODE_OUTPUT_MEMORY: 8,
  ALL_MEMORY: 15,
  GROUP_SYNC,
  GROUP_SCOPE: 2,
  DEVICE_SCOPE: 4,
  "vk::CrossDeviceScope": Scope.CrossDevice,
  "vk::DeviceScope": Scope.Device,
  "vk::WorkgroupScope": Scope.Workgroup,
  "vk::SubgroupScope": Scope.Subgroup,
  "vk::InvocationScope": Scope.Invocation,
  "vk::QueueFamilyScope": Scope.QueueFamily,
};

export const builtinConstantNames = (): string[] => Object.keys(CONSTANTS);

export function builtinConstant(name: string, pos: Position): Node | undefined {
  return Object.hasOwn(CONSTANTS, name) ? constant(UINT, [CONSTANTS[name]], pos) : undefined;
}
