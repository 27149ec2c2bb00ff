// The signatures of the built-in objects' methods, as messages and editors spell them. The methods are checked by
// code, and signatures.test.ts calls each of these to keep the two in step.

import { Dim } from "../../grammar/enums.generated.js";
import { isScalarOrVectorType } from "../../tree/categories.js";
import { coordinateSize, extentSize, Family, hasMipLevels, type ObjectInfo, spatialSize } from "../../tree/objects.js";
import { texelType } from "../../tree/texels.js";
import type { Type } from "../../tree/types.js";

export interface SpelledSignature {
  readonly result: string;
  /** One that may be left out is in square brackets. */
  readonly parameters: readonly string[];
}

/** What is false is left out. */
function takes(result: string, ...parameters: readonly (string | false)[]): SpelledSignature {
  return { result, parameters: parameters.filter((each) => each !== false) };
}

const sized = (scalar: string, size: number): string => (size === 1 ? scalar : `${scalar}${size}`);

const STATUS = "[out uint status]";

/** Empty if an object of this family has no such method. */
export function methodSignatures({ object: info }: Type, name: string): SpelledSignature[] {
  switch (info?.family) {
    case Family.Image:
    case Family.CombinedImage:
      return ofTexture(info, name);
    case Family.ByteAddressBuffer:
      return ofByteAddressBuffer(name);
    case Family.RayQuery:
      return ofRayQuery(name);
    case Family.StructuredBuffer:
    case Family.Stream:
    case Family.BufferPointer: {
      const signature = ofElements(info.element.name)[name];
      return typeof signature === "object" ? [signature] : [];
    }
    default:
      return [];
  }
}

const ofElements = (element: string): Record<string, SpelledSignature> => ({
  Load: takes(element, "uint index", STATUS),
  GetDimensions: takes("void", "out uint count", "out uint stride"),
  IncrementCounter: takes("uint"),
  DecrementCounter: takes("uint"),
  Append: takes("void", `${element} value`),
  Consume: takes(element),
  RestartStrip: takes("void"),
  Get: takes(element),
});

function ofTexture(info: ObjectInfo, name: string): SpelledSignature[] {
  const { element, dim, multisampled, writable } = info;
  const compares = name.includes("Cmp");
  const sampler = !info.name.startsWith("vk::") && (compares ? "SamplerComparisonState s" : "SamplerState s");
  const leading = [sampler, `${sized("float", coordinateSize(info))} location`, compares && "float compare"] as const;
  const direction = sized("float", spatialSize(info));
  const offset = dim !== Dim.Cube && `[${sized("int", spatialSize(info))} offset]`;
  const [, level] = /^Sample(?:Cmp)?(|Bias|Level|LevelZero|Grad)$/.exec(name) ?? [];
  if (level !== undefined) {
    const detail = { Bias: ["float bias"], Level: ["float level"], Grad: [`${direction} ddx`, `${direction} ddy`] }[
      level
    ];
    const clamp = !level.startsWith("Level") && "[float clamp]";
    return [takes(compares ? "float" : element.name, ...leading, ...(detail ?? []), offset, clamp, STATUS)];
  }
  if (name.startsWith("Gather")) {
    const texels = !isScalarOrVectorType(element) ? element.name : texelType(element).name;
    const offsets = [1, 2, 3, 4].map((i) => `int2 offset${i}`);
    return [
      takes(texels, ...leading, offset, STATUS),
      ...(offset ? [takes(texels, ...leading, ...offsets, STATUS)] : []),
    ];
  }
  if (name.startsWith("CalculateLevelOfDetail")) return [takes("float", sampler, `${direction} location`)];
  if (name === "GetDimensions") return dimensionsOf(info);
  if (name === "GetSamplePosition") return [takes("float2", "int index")];
  if (name === "SubpassLoad") return [takes(element.name, multisampled && "int sample")];
  if (name !== "Load") return [];
  const location = `${sized("int", coordinateSize(info) + Number(hasMipLevels(info)))} location`;
  return [
    takes(element.name, location, multisampled && "int sample", !writable && dim !== Dim.Buffer && offset, STATUS),
  ];
}

function dimensionsOf(info: ObjectInfo): SpelledSignature[] {
  const extents = ["width", "height", "depth"].slice(0, extentSize(info) - Number(info.arrayed));
  if (info.arrayed) extents.push("layers");
  if (info.multisampled) extents.push("samples");
  const results = extents.map((extent) => `out uint ${extent}`);
  const ofLevel = hasMipLevels(info) ? [takes("void", "uint level", ...results, "out uint levels")] : [];
  return [takes("void", ...results), ...ofLevel];
}

function ofByteAddressBuffer(name: string): SpelledSignature[] {
  if (name === "GetDimensions") return [takes("void", "out uint bytes")];
  const [, verb, count] = /^(Load|Store)([234]?)$/.exec(name) ?? [];
  if (verb === "Load") return [takes(`uint${count}`, "uint address", STATUS)];
  if (verb === "Store") return [takes("void", "uint address", `uint${count} value`)];
  if (!name.startsWith("Interlocked")) return [];
  const type = name.endsWith("64") ? "uint64_t" : name.includes("Float") ? "float" : "uint";
  const original = name.includes("Exchange") ? `out ${type} original` : `[out ${type} original]`;
  const expected = name.includes("Compare") && `${type} expected`;
  return [takes("void", "uint address", expected, `${type} value`, !name.includes("Store") && original)];
}

/** The first pattern that matches gives the result of a method without arguments. */
const RAY_QUERY_RESULTS: readonly (readonly [RegExp, string])[] = [
  [/^(?:Abort|CommitNonOpaqueTriangleHit)$/, "void"],
  [/^Proceed$|NonOpaque$|FrontFace$/, "bool"],
  [/RayT(?:Min)?$/, "float"],
  [/Barycentrics$/, "float2"],
  [/Origin$|Direction$/, "float3"],
  [/3x4$/, "float3x4"],
  [/4x3$/, "float4x3"],
  [/^(?:Candidate|Committed|RayFlags$)/, "uint"],
];

function ofRayQuery(name: string): SpelledSignature[] {
  if (name === "CommitProceduralPrimitiveHit") return [takes("void", "float distance")];
  if (name === "TraceRayInline") {
    return [takes("void", "RaytracingAccelerationStructure scene", "uint flags", "uint instanceMask", "RayDesc ray")];
  }
  const result = RAY_QUERY_RESULTS.find(([pattern]) => pattern.test(name))?.[1];
  return result ? [takes(result)] : [];
}
