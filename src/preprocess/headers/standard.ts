// The headers of the namespace `hlsl`, which follow their namesakes in C++'s library.

export const ENABLE_IF = `namespace hlsl {
template <bool Condition, typename T = void> struct enable_if {};
template <typename T> struct enable_if<true, T> { using type = T; };
}
`;

export const VECTOR_UTILS = `#include <enable_if>
namespace hlsl {
// The Count components that start at First.
template <int First, int Count, typename T, int Size>
typename enable_if<(First >= 0 && First + Count <= Size), vector<T, Count> >::type slice(vector<T, Size> whole) {
  vector<T, Count> part;
  [unroll] for (int i = 0; i < Count; i++) part[i] = whole[First + i];
  return part;
}

// The first Count components.
template <int Count, typename T, int Size>
typename enable_if<(Count <= Size), vector<T, Count> >::type slice(vector<T, Size> whole) {
  return slice<0, Count>(whole);
}
}
`;

/** The scalar types that have each trait. The 16-bit ones come apart, since `half` is then one of them. */
const SCALAR_TRAITS: readonly (readonly [trait: string, types: string, with16Bits: string, without: string])[] = [
  ["is_arithmetic", "int uint int64_t uint64_t float double", "int16_t uint16_t half", "half"],
  ["is_signed", "int int64_t float double", "int16_t half", "half"],
];

export function typeTraits(): string {
  const traits = SCALAR_TRAITS.map(([trait, types, with16Bits, without]) => {
    const holdsFor = (names: string): string =>
      names.replace(
        /\S+ ?/g,
        (type) => `template <> struct ${trait}<${type.trim()}> { static const bool value = true; };\n`,
      );
    return `template <typename T> struct ${trait} { static const bool value = false; };
${holdsFor(types)}#if __HLSL_ENABLE_16_BIT
${holdsFor(with16Bits)}#else
${holdsFor(without)}#endif
`;
  });
  return `namespace hlsl {
template <typename A, typename B> struct is_same { static const bool value = false; };
template <typename T> struct is_same<T, T> { static const bool value = true; };
${traits.join("")}
template <typename T, int N> struct is_signed<vector<T, N> > : is_signed<T> {};
template <typename T, int R, int C> struct is_signed<matrix<T, R, C> > : is_signed<T> {};
template <typename T> struct is_vector { static const bool value = false; };
template <typename T, int N> struct is_vector<vector<T, N> > { static const bool value = true; };
}
`;
}
