// <vk/khr/cooperative_matrix.h>, with the interface that HLSL's proposal 0021 gives it.
import { Capability, Op } from "../../grammar/enums.generated.js";

/** A kind of memory that a matrix can be loaded from or stored to. */
interface MatrixMemory {
  /** What the names of its methods start with. */
  readonly prefix: string;
  readonly parameters: string;
  readonly args: string;
  /** The expression for its first element. */
  readonly first: string;
  /** The threads that must see an access at once, if any. */
  readonly scope?: string;
  readonly isReadOnly?: boolean;
}

const IN_BUFFER = { prefix: "", args: "data, index", first: "data[index]" };

const MATRIX_MEMORIES: readonly MatrixMemory[] = [
  { prefix: "", parameters: "WorkgroupSpirvPointer<T> data", args: "data", first: "data", scope: "ScopeWorkgroup" },
  { ...IN_BUFFER, parameters: "RWStructuredBuffer<T> data, uint index" },
  { ...IN_BUFFER, parameters: "StructuredBuffer<T> data, uint index", isReadOnly: true },
  {
    ...IN_BUFFER,
    prefix: "Coherent",
    parameters: "globallycoherent RWStructuredBuffer<T> data, uint index",
    scope: "ScopeQueueFamily",
  },
];

/** The methods that load and store a matrix, each with and without a mask of memory operands. */
function matrixAccesses({ prefix, parameters, args, first, scope, isReadOnly }: MatrixMemory): string {
  const where = first === "data" ? "Pointer" : "Element";
  const operands = (bit: string): string =>
    scope ? `Access | MemoryAccessNonPrivatePointerMask | MemoryAccessMakePointer${bit}Mask, ${scope}` : "Access";
  const load = `
  template <uint Access, CooperativeMatrixLayout Layout, typename T>
  static CooperativeMatrix ${prefix}Load(${parameters}, uint stride) {
    return wrap(detail::load${where}<SpirvMatrixType>(${first}, Layout, stride, ${operands("Visible")}));
  }
  template <CooperativeMatrixLayout Layout, typename T>
  static CooperativeMatrix ${prefix}Load(${parameters}, uint stride) { return ${prefix}Load<0, Layout>(${args}, stride); }`;
  const store = `
  template <uint Access, CooperativeMatrixLayout Layout, typename T> void ${prefix}Store(${parameters}, uint stride) {
    detail::store${where}(${first}, _matrix, Layout, stride, ${operands("Available")});
  }
  template <CooperativeMatrixLayout Layout, typename T>
  void ${prefix}Store(${parameters}, uint stride) { ${prefix}Store<0, Layout>(${args}, stride); }`;
  return isReadOnly ? load : load + store;
}

/** The instructions behind those methods. `place` is their first parameter, and `scope` their last if they have one. */
function matrixInstructions(name: string, place: string, scope: string): string {
  const rest = `uint layout, uint stride, [[vk::ext_literal]] uint access${scope}`;
  return `template <typename M, typename T> [[vk::ext_instruction(${Op.CooperativeMatrixLoadKHR})]] M load${name}(${place}, ${rest});
template <typename M, typename T> [[vk::ext_instruction(${Op.CooperativeMatrixStoreKHR})]] void store${name}(${place}, M value, ${rest});`;
}

const matrixOperator = (symbol: string, operation: string): string =>
  `CooperativeMatrix operator${symbol}(CooperativeMatrix other) { return wrap(Arithmetic::${operation}(_matrix, other._matrix)); }`;

const matrixAlias = (name: string): string => `template <typename ComponentType, Scope scope, uint rows, uint columns>
using CooperativeMatrix${name} = CooperativeMatrix<ComponentType, scope, rows, columns, CooperativeMatrixUseMatrix${name}KHR>;`;

const multiplyAdd = (
  name: string,
  flags: string,
): string => `template <typename T, Scope scope, uint rows, uint columns, uint inner>
CooperativeMatrixAccumulator<T, scope, rows, columns> ${name}(
    CooperativeMatrixA<T, scope, rows, inner> a, CooperativeMatrixB<T, scope, inner, columns> b,
    CooperativeMatrixAccumulator<T, scope, rows, columns> c) {
  // The four lowest bits say that the components of each operand and of the result are signed.
  c._matrix = detail::multiplyAdd(a._matrix, b._matrix, c._matrix, (util::ScalarKind<T>::isSigned ? 15 : 0) | ${flags});
  return c;
}`;

export const cooperativeMatrixHeader = (): string => `#if __SPIRV_MAJOR_VERSION__ == 1 && __SPIRV_MINOR_VERSION__ < 6
#error cooperative matrices need SPIR-V 1.6, so compile for vulkan1.3
#endif
#include <vk/opcode_selector.h>
#include <vk/spirv.h>
namespace vk {
namespace khr {
namespace detail {
${matrixInstructions("Element", "[[vk::ext_reference]] T first", "")}
${matrixInstructions("Element", "[[vk::ext_reference]] T first", ", uint scope")}
${matrixInstructions("Pointer", "T first", ", uint scope")}
template <typename A, typename B, typename C>
[[vk::ext_instruction(${Op.CooperativeMatrixMulAddKHR})]] C multiplyAdd(A a, B b, C c, [[vk::ext_literal]] uint flags);
template <typename M, typename T> [[vk::ext_instruction(${Op.MatrixTimesScalar})]] M scale(M value, T factor);
template <typename M, typename T> [[vk::ext_instruction(${Op.CompositeConstruct})]] M fill(T component);
template <typename M> [[vk::ext_instruction(${Op.CooperativeMatrixLengthKHR})]] uint lengthOf(M value);
template <typename M> [[vk::ext_instruction(${Op.Undef})]] M undefined();

template <typename T> using LocalPointer = vk::SpirvOpaqueType<${Op.TypePointer}, vk::Literal<vk::integral_constant<uint, 7> >, T>;
template <typename T, typename M>
[[vk::ext_instruction(${Op.AccessChain})]] LocalPointer<T> component([[vk::ext_reference]] M value, uint index);
template <typename T> [[vk::ext_instruction(${Op.Load})]] T read(LocalPointer<T> from);
template <typename T> [[vk::ext_instruction(${Op.Store})]] void write(LocalPointer<T> to, T value);
}

template <typename ComponentType, Scope scope, uint rows, uint columns, CooperativeMatrixUse use>
struct CooperativeMatrix {
  using SpirvMatrixType
    [[vk::ext_extension("SPV_KHR_cooperative_matrix"), vk::ext_capability(${Capability.CooperativeMatrixKHR}),
      vk::ext_capability(${Capability.VulkanMemoryModel})]]
    = vk::SpirvOpaqueType<${Op.TypeCooperativeMatrixKHR}, ComponentType, vk::integral_constant<uint, scope>, vk::integral_constant<uint, rows>,
                      vk::integral_constant<uint, columns>, vk::integral_constant<uint, use> >;
  using Arithmetic = util::ArithmeticSelector<ComponentType>;
  static const bool hasSignedIntegerComponentType = util::ScalarKind<ComponentType>::isSigned;

  SpirvMatrixType _matrix;

  static CooperativeMatrix wrap(SpirvMatrixType value) {
    CooperativeMatrix result;
    result._matrix = value;
    return result;
  }
  static CooperativeMatrix Splat(ComponentType value) { return wrap(detail::fill<SpirvMatrixType>(value)); }
  static uint GetLength() { return detail::lengthOf(detail::undefined<SpirvMatrixType>()); }

  // These work on copies, which are always locals.
  ComponentType Get(uint index) {
    SpirvMatrixType copy = _matrix;
    return detail::read<ComponentType>(detail::component<ComponentType>(copy, index));
  }
  void Set(ComponentType value, uint index) {
    SpirvMatrixType copy = _matrix;
    detail::write<ComponentType>(detail::component<ComponentType>(copy, index), value);
    _matrix = copy;
  }

  template <typename NewComponentType> CooperativeMatrix<NewComponentType, scope, rows, columns, use> cast() {
    using Result = CooperativeMatrix<NewComponentType, scope, rows, columns, use>;
    using Conversion = util::ConversionSelector<ComponentType, NewComponentType>;
    return Result::wrap(Conversion::template Convert<typename Result::SpirvMatrixType>(_matrix));
  }
  CooperativeMatrix negate() { return wrap(Arithmetic::Negate(_matrix)); }
  ${matrixOperator("+", "Add")}
  ${matrixOperator("-", "Sub")}
  ${matrixOperator("*", "Mul")}
  ${matrixOperator("/", "Div")}
  CooperativeMatrix operator*(ComponentType factor) { return wrap(detail::scale(_matrix, factor)); }
${MATRIX_MEMORIES.map(matrixAccesses).join("\n")}
};

${["A", "B", "Accumulator"].map(matrixAlias).join("\n")}

${multiplyAdd("cooperativeMatrixMultiplyAdd", "CooperativeMatrixOperandsMaskNone")}
${multiplyAdd("cooperativeMatrixSaturatingMultiplyAdd", "CooperativeMatrixOperandsSaturatingAccumulationKHRMask")}
}
}
`;
