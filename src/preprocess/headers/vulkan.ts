// The headers of the namespace `vk`, which wrap inline SPIR-V. Their interface is that of HLSL's proposal 0021.
import { Op } from "../../grammar/enums.generated.js";

export const spirvHeader = (): string => `namespace vk {
enum Scope {
  ScopeCrossDevice, ScopeDevice, ScopeWorkgroup, ScopeSubgroup, ScopeInvocation, ScopeQueueFamily,
  ScopeQueueFamilyKHR = ScopeQueueFamily, ScopeShaderCallKHR, ScopeMax = 0x7fffffff
};
enum StorageClass { StorageClassWorkgroup = 4 };
enum MemoryAccessMask {
  MemoryAccessMaskNone = 0, MemoryAccessVolatileMask = 1, MemoryAccessAlignedMask = 2, MemoryAccessNontemporalMask = 4,
  MemoryAccessMakePointerAvailableMask = 8, MemoryAccessMakePointerAvailableKHRMask = 8,
  MemoryAccessMakePointerVisibleMask = 16, MemoryAccessMakePointerVisibleKHRMask = 16,
  MemoryAccessNonPrivatePointerMask = 32, MemoryAccessNonPrivatePointerKHRMask = 32,
  MemoryAccessAliasScopeINTELMaskMask = 0x10000, MemoryAccessNoAliasINTELMaskMask = 0x20000
};
enum CooperativeMatrixUse {
  CooperativeMatrixUseMatrixAKHR, CooperativeMatrixUseMatrixBKHR, CooperativeMatrixUseMatrixAccumulatorKHR,
  CooperativeMatrixUseMax = 0x7fffffff
};
enum CooperativeMatrixLayout {
  CooperativeMatrixLayoutRowMajorKHR, CooperativeMatrixLayoutColumnMajorKHR,
  CooperativeMatrixLayoutRowBlockedInterleavedARM = 4202, CooperativeMatrixLayoutColumnBlockedInterleavedARM,
  CooperativeMatrixLayoutMax = 0x7fffffff
};
enum CooperativeMatrixOperandsMask {
  CooperativeMatrixOperandsMaskNone = 0,
  CooperativeMatrixOperandsMatrixASignedComponentsKHRMask = 1,
  CooperativeMatrixOperandsMatrixBSignedComponentsKHRMask = 2,
  CooperativeMatrixOperandsMatrixCSignedComponentsKHRMask = 4,
  CooperativeMatrixOperandsMatrixResultSignedComponentsKHRMask = 8,
  CooperativeMatrixOperandsSaturatingAccumulationKHRMask = 16
};

template <typename Pointee>
using WorkgroupSpirvPointer = const vk::SpirvOpaqueType<${Op.TypePointer}, vk::Literal<vk::integral_constant<uint, StorageClassWorkgroup> >, Pointee>;

template <typename T>
[[vk::ext_instruction(${Op.CopyObject})]] WorkgroupSpirvPointer<T> GetGroupSharedAddress([[vk::ext_reference]] T variable);
}
`;

export const opcodeSelectorHeader = (): string => `namespace vk {
namespace util {
template <typename T> struct ScalarKind {
  static const bool isFloat = (T)0.5 != (T)0;
  static const bool isSigned = !isFloat && (T)-1 < (T)0;
};

// Each function takes a Base, a vector of them or a cooperative matrix of them.
template <typename Base> struct ArithmeticSelector {
  using Kind = ScalarKind<Base>;
  template <typename T> [[vk::ext_instruction(Kind::isFloat ? ${Op.FNegate} : ${Op.SNegate})]] static T Negate(T a);
  template <typename T> [[vk::ext_instruction(Kind::isFloat ? ${Op.FAdd} : ${Op.IAdd})]] static T Add(T a, T b);
  template <typename T> [[vk::ext_instruction(Kind::isFloat ? ${Op.FSub} : ${Op.ISub})]] static T Sub(T a, T b);
  template <typename T> [[vk::ext_instruction(Kind::isFloat ? ${Op.FMul} : ${Op.IMul})]] static T Mul(T a, T b);
  template <typename T>
  [[vk::ext_instruction(Kind::isFloat ? ${Op.FDiv} : Kind::isSigned ? ${Op.SDiv} : ${Op.UDiv})]] static T Div(T a, T b);
};

template <typename T, uint Opcode, typename S> [[vk::ext_instruction(Opcode)]] T convertWith(S value);

template <uint Size> struct UnsignedOfSize { using type = uint; };
template <> struct UnsignedOfSize<8> { using type = uint64_t; };

// The type that has the shape of T, and components of the type Component.
template <typename T, typename Component> struct WithComponent { using type = Component; };
template <typename T, int Count, typename Component>
struct WithComponent<vector<T, Count>, Component> { using type = vector<Component, Count>; };
template <typename T, typename Scope, typename Rows, typename Columns, typename Use, typename Component>
struct WithComponent<vk::SpirvOpaqueType<${Op.TypeCooperativeMatrixKHR}, T, Scope, Rows, Columns, Use>, Component> {
  using type = vk::SpirvOpaqueType<${Op.TypeCooperativeMatrixKHR}, Component, Scope, Rows, Columns, Use>;
};

template <typename Source, typename Target, bool WidensToSigned = (sizeof(Source) < sizeof(Target) &&
  ScalarKind<Target>::isSigned && !ScalarKind<Source>::isSigned && !ScalarKind<Source>::isFloat)>
struct ConversionSelector {
  using From = ScalarKind<Source>;
  using To = ScalarKind<Target>;
  static const uint opcode =
    From::isFloat != To::isFloat
      ? (From::isFloat ? (To::isSigned ? ${Op.ConvertFToS} : ${Op.ConvertFToU}) : From::isSigned ? ${Op.ConvertSToF} : ${Op.ConvertUToF})
    : sizeof(Source) == sizeof(Target) ? (From::isSigned == To::isSigned ? ${Op.CopyObject} : ${Op.Bitcast})
    : From::isFloat ? ${Op.FConvert} : From::isSigned || To::isSigned ? ${Op.SConvert} : ${Op.UConvert};
  template <typename T, typename S> static T Convert(S value) { return convertWith<T, opcode>(value); }
};

// The instruction that extends with zeros can only give an unsigned type.
template <typename Source, typename Target> struct ConversionSelector<Source, Target, true> {
  template <typename T, typename S> static T Convert(S value) {
    using Wide = typename WithComponent<T, typename UnsignedOfSize<sizeof(Target)>::type>::type;
    return convertWith<T, ${Op.Bitcast}>(convertWith<Wide, ${Op.UConvert}>(value));
  }
};
}
}
`;
