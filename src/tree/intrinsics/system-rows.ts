// The built-in functions that reach beyond their arguments: to other threads, memory and the pipeline.
import type { Stage } from "../../base/stage.js";
import { BuiltIn, Glsl, GroupOperation, MemorySemantics, Op, Scope } from "../../grammar/enums.generated.js";
import { Form } from "./intrinsic.js";
import { pipelineSections } from "./pipeline-rows.js";
import { Domain } from "./signature.js";
import type { Section } from "./table.js";

const GROUPED: readonly Stage[] = ["compute", "mesh", "amplification"];

const GROUP_MEMORY = MemorySemantics.AcquireRelease | MemorySemantics.WorkgroupMemory;
const DEVICE_MEMORY = MemorySemantics.AcquireRelease | MemorySemantics.UniformMemory | MemorySemantics.ImageMemory;
/** Vulkan ignores the last bit, which glslang's listing has. */
const ALL_MEMORY = GROUP_MEMORY | DEVICE_MEMORY | MemorySemantics.AtomicCounterMemory;

function laneSections(): Section[] {
  return [
    {
      form: Form.Derivative,
      rows: [
        ["ddx", "TN(TN)", Domain.Single, "dPdx", Op.DPdx],
        ["ddx_coarse", "TN(TN)", Domain.Single, "dPdxCoarse", Op.DPdxCoarse],
        ["ddx_fine", "TN(TN)", Domain.Single, "dPdxFine", Op.DPdxFine],
        ["ddy", "TN(TN)", Domain.Single, "dPdy", Op.DPdy],
        ["ddy_coarse", "TN(TN)", Domain.Single, "dPdyCoarse", Op.DPdyCoarse],
        ["ddy_fine", "TN(TN)", Domain.Single, "dPdyFine", Op.DPdyFine],
        ["fwidth", "TN(TN)", Domain.Single, Op.Fwidth],
      ],
    },
    {
      form: Form.Interpolate,
      stages: ["pixel"],
      rows: [
        ["EvaluateAttributeCentroid", "TN(TN)", Domain.Any, "interpolateAtCentroid", Glsl.InterpolateAtCentroid],
        ["EvaluateAttributeAtCentroid", "TN(TN)", Domain.Any, "interpolateAtCentroid", Glsl.InterpolateAtCentroid],
        ["EvaluateAttributeAtSample", "TN(TN, uint)", Domain.Any, "interpolateAtSample", Glsl.InterpolateAtSample],
        ["EvaluateAttributeSnapped", "TN(TN, int2)", Domain.Any, "interpolateAtOffset", Glsl.InterpolateAtOffset],
      ],
    },
    { form: Form.Query, stages: ["pixel"], rows: [["GetAttributeAtVertex", "TN(TN, uint)", Domain.Any]] },
    {
      form: Form.Command,
      rows: [
        ["clip", "void(TN)", Domain.Number],
        ["IsHelperLane", "bool()", Domain.Any],
        ["Barrier", "void(uint, uint)", Domain.Any],
      ],
    },
  ];
}

/** The reduction and scans of one operation. A minimum or maximum has no scan, and a bitwise one only that by masks. */
function arithmeticRows(name: string, label: string, float: Op, signed: Op, unsigned = signed): Section["rows"] {
  const domain = float === Op.Nop ? Domain.Integer : Domain.Number;
  const ops = [float, signed, unsigned];
  const rows: Section["rows"] = [
    [`WaveActive${name}`, "TN(TN)", domain, `subgroup${label}`, ...ops, GroupOperation.Reduce],
    [`WaveMultiPrefix${name}`, "TN(TN, uint4)", domain, ...ops, GroupOperation.PartitionedExclusiveScanEXT],
    [`WavePrefix${name}`, "TN(TN)", domain, `subgroupExclusive${label}`, ...ops, GroupOperation.ExclusiveScan],
  ];
  return rows.slice(0, signed !== unsigned ? 1 : float === Op.Nop ? 2 : 3);
}

function waveSections(): Section[] {
  const count = [Op.Nop, Op.Nop, Op.GroupNonUniformBallotBitCount];
  return [
    {
      form: Form.WaveArithmetic,
      rows: [
        ...arithmeticRows("Sum", "Add", Op.GroupNonUniformFAdd, Op.GroupNonUniformIAdd),
        ...arithmeticRows("Product", "Mul", Op.GroupNonUniformFMul, Op.GroupNonUniformIMul),
        ...arithmeticRows("Min", "Min", Op.GroupNonUniformFMin, Op.GroupNonUniformSMin, Op.GroupNonUniformUMin),
        ...arithmeticRows("Max", "Max", Op.GroupNonUniformFMax, Op.GroupNonUniformSMax, Op.GroupNonUniformUMax),
        ...arithmeticRows("BitAnd", "And", Op.Nop, Op.GroupNonUniformBitwiseAnd),
        ...arithmeticRows("BitOr", "Or", Op.Nop, Op.GroupNonUniformBitwiseOr),
        ...arithmeticRows("BitXor", "Xor", Op.Nop, Op.GroupNonUniformBitwiseXor),
        ["@countVotes", "uint(uint4)", Domain.Any, "subgroupBallotBitCount", ...count, GroupOperation.Reduce],
        [
          "@countEarlierVotes",
          "uint(uint4)",
          Domain.Any,
          "subgroupBallotExclusiveBitCount",
          ...count,
          GroupOperation.ExclusiveScan,
        ],
      ],
    },
    {
      form: Form.Wave,
      rows: [
        ["WaveIsFirstLane", "bool()", Domain.Any, "subgroupElect", Op.GroupNonUniformElect],
        ["WaveActiveAllTrue", "bool(bool)", Domain.Any, "subgroupAll", Op.GroupNonUniformAll],
        ["WaveActiveAnyTrue", "bool(bool)", Domain.Any, "subgroupAny", Op.GroupNonUniformAny],
        ["WaveActiveAllEqual", "boolN(TN)", Domain.Any, "subgroupAllEqual", Op.GroupNonUniformAllEqual],
        ["WaveActiveAllEqualBool", "bool(bool)", Domain.Any, "subgroupAllEqual", Op.GroupNonUniformAllEqual],
        ["WaveActiveBallot", "uint4(bool)", Domain.Any, "subgroupBallot", Op.GroupNonUniformBallot],
        ["WaveReadLaneAt", "TN(TN, uint)", Domain.Any, "subgroupShuffle", Op.GroupNonUniformShuffle],
        ["WaveReadLaneFirst", "TN(TN)", Domain.Any, "subgroupBroadcastFirst", Op.GroupNonUniformBroadcastFirst],
        ["WaveMatch", "uint4(TN)", Domain.Any, Op.GroupNonUniformPartitionEXT],
      ],
    },
    {
      form: Form.Quad,
      rows: [
        ["QuadReadLaneAt", "TN(TN, uint)", Domain.Any, "subgroupQuadBroadcast", Op.GroupNonUniformQuadBroadcast],
        ["QuadReadAcrossX", "TN(TN)", Domain.Any, "subgroupQuadSwapHorizontal", Op.GroupNonUniformQuadSwap, 0],
        ["QuadReadAcrossY", "TN(TN)", Domain.Any, "subgroupQuadSwapVertical", Op.GroupNonUniformQuadSwap, 1],
        ["QuadReadAcrossDiagonal", "TN(TN)", Domain.Any, "subgroupQuadSwapDiagonal", Op.GroupNonUniformQuadSwap, 2],
        ["QuadAll", "bool(bool)", Domain.Any, Op.GroupNonUniformQuadAllKHR],
        ["QuadAny", "bool(bool)", Domain.Any, Op.GroupNonUniformQuadAnyKHR],
      ],
    },
    {
      form: Form.VoteCount,
      rows: [
        ["WaveActiveCountBits", "uint(bool)", Domain.Any, "@countVotes"],
        ["WavePrefixCountBits", "uint(bool)", Domain.Any, "@countEarlierVotes"],
        ["WaveMultiPrefixCountBits", "uint(bool, uint4)", Domain.Any, "@countEarlierVotes"],
      ],
    },
    {
      form: Form.SystemValue,
      rows: [
        ["WaveGetLaneCount", "uint()", Domain.Any, "@gl_SubgroupSize", BuiltIn.SubgroupSize],
        ["WaveGetLaneIndex", "uint()", Domain.Any, "@gl_SubgroupInvocationID", BuiltIn.SubgroupLocalInvocationId],
      ],
    },
    {
      form: Form.SystemValue,
      stages: GROUPED,
      rows: [
        ["GetGroupWaveCount", "uint()", Domain.Any, BuiltIn.NumSubgroups],
        ["GetGroupWaveIndex", "uint()", Domain.Any, BuiltIn.SubgroupId],
      ],
    },
  ];
}

/** Each operation is three rows: the function, and the primitives for memory and for a texel. */
function atomicSections(): Section[] {
  const operations = [
    ["Add", Op.AtomicFAddEXT, Op.AtomicIAdd, Op.AtomicIAdd],
    ["Min", Op.AtomicFMinEXT, Op.AtomicSMin, Op.AtomicUMin],
    ["Max", Op.AtomicFMaxEXT, Op.AtomicSMax, Op.AtomicUMax],
    ["And", Op.Nop, Op.AtomicAnd, Op.AtomicAnd],
    ["Or", Op.Nop, Op.AtomicOr, Op.AtomicOr],
    ["Xor", Op.Nop, Op.AtomicXor, Op.AtomicXor],
    ["Exchange", Op.AtomicExchange],
  ] as const;
  const swap = ["CompSwap", Op.AtomicCompareExchange] as const;
  const primitives = (prefix: string): Section["rows"] =>
    [...operations, swap].map(([name, ...codes]) => [
      `@${prefix}${name}`,
      "T(T, T)",
      Domain.Any,
      prefix + name,
      ...codes,
    ]);
  return [
    {
      form: Form.MemoryAtomic,
      rows: [...primitives("Atomic"), ["@AtomicSub", "T(T, T)", Domain.Any, Op.AtomicISub]],
    },
    { form: Form.ImageAtomic, rows: primitives("imageAtomic") },
    {
      form: Form.Interlocked,
      rows: [
        ...operations.flatMap(([name, ...codes]): Section["rows"] => [
          [`Interlocked${name}`, "void(T, T)", Domain.Any, name, ...codes],
          [`Interlocked${name}`, "void(T, T, out T)", Domain.Any, name, ...codes],
        ]),
        ["InterlockedCompareStore", "void(T, T, T)", Domain.Any, ...swap],
        ["InterlockedCompareExchange", "void(T, T, T, out T)", Domain.Any, ...swap],
        ["InterlockedCompareStoreFloatBitwise", "void(T, float, float)", Domain.Any, ...swap],
        ["InterlockedCompareExchangeFloatBitwise", "void(T, float, float, out float)", Domain.Any, ...swap],
      ],
    },
  ];
}

function barrierSections(): Section[] {
  const barrier = (name: string, label: string, ...codes: number[]): Section["rows"][number] => [
    name,
    "void()",
    Domain.Any,
    label,
    ...codes,
  ];
  const synced = (name: string, label: string, scope: Scope, memory: number): Section["rows"][number] =>
    barrier(`${name}WithGroupSync`, `${label}WithGroupSync`, scope, memory, Scope.Workgroup);
  return [
    {
      form: Form.Barrier,
      rows: [
        barrier("AllMemoryBarrier", "MemoryBarrier", Scope.Device, ALL_MEMORY),
        barrier("DeviceMemoryBarrier", "DeviceMemoryBarrier", Scope.Device, DEVICE_MEMORY),
        barrier("@patchBarrier", "Barrier", Scope.Invocation, MemorySemantics.Relaxed, Scope.Workgroup),
      ],
    },
    {
      form: Form.Barrier,
      stages: GROUPED,
      rows: [
        barrier("GroupMemoryBarrier", "WorkgroupMemoryBarrier", Scope.Workgroup, GROUP_MEMORY),
        synced("AllMemoryBarrier", "AllMemoryBarrier", Scope.Device, ALL_MEMORY),
        synced("DeviceMemoryBarrier", "DeviceMemoryBarrier", Scope.Device, DEVICE_MEMORY),
        synced("GroupMemoryBarrier", "WorkgroupMemoryBarrier", Scope.Workgroup, GROUP_MEMORY),
      ],
    },
  ];
}

export const systemSections = (): Section[] => [
  ...laneSections(),
  ...waveSections(),
  ...atomicSections(),
  ...barrierSections(),
  ...pipelineSections(),
  { form: Form.NonUniform, rows: [["NonUniformResourceIndex", "TN(TN)", Domain.Any, "copy object"]] },
  {
    form: Form.Instruction,
    rows: [
      ["vk::ReadClock", "uint64_t(uint)", Domain.Any, Op.ReadClockKHR],
      ["@isHelper", "bool()", Domain.Any, Op.IsHelperInvocationEXT],
    ],
  },
  {
    form: Form.Print,
    rows: [
      ["printf", "void(string)", Domain.Any, "Debug printf"],
      ["DebugBreak", "void()", Domain.Any],
    ],
  },
];
