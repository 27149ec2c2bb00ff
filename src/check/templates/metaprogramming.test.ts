import { expect, test } from "vitest";
import { errorsOf } from "../../../test/support/index.js";
import { valuesTest } from "../../../test/support/values.js";

const TRAITS = `
  template <bool B, typename T = void> struct enable_if {};
  template <typename T> struct enable_if<true, T> { using type = T; };
  template <bool B, typename T = void> using enable_if_t = typename enable_if<B, T>::type;
  template <typename A, typename B> static const bool same = false;
  template <typename A> static const bool same<A, A> = true;
  template <typename> struct make_void { using type = void; };
  template <typename T> T declval();`;

valuesTest("a template takes a template", {
  declarations: `
    template <typename T> struct Sum { static T apply(T a, T b) { return a + b; } };
    template <typename T> struct Product { static T apply(T a, T b) { return a * b; } };
    template <typename T> using Twice = Sum<T>;
    template <template <typename> class Op, typename T> T fold(T a, T b) { return Op<T>::apply(a, b); }
    template <typename T, template <class> typename Op = Product> struct Passes { static T go() { return fold<Op, T>(3, 5); } };
    template <template <typename> class Op, typename T> int deduced(Op<T> op) { return Op<int>::apply(4, 6); }
    template <template <typename> class Op> struct Id { static const int value = 0; };
    template <> struct ::Id<Sum> { static const int value = 1; };`,
  body: "Product<float> product;",
  values: {
    "fold<Sum>(In[3], In[4])": 7,
    "fold<Twice, int>(1, 2)": 3,
    "Passes<int>::go()": 15,
    "Passes<int, Sum>::go()": 8,
    "deduced(product)": 24,
    "Id<Sum>::value": 1,
    "Id<Product>::value": 0,
  },
});

valuesTest("decltype gives a name its declared type, and another place a reference", {
  declarations: `${TRAITS}
    struct Lamp { float3 colour; static const int COUNT = 2; using Index = uint; };
    static int calls;
    int next() { return ++calls; }
    template <typename T, typename = void> static const bool is_reference = true;
    template <typename T> static const bool is_reference<T, typename make_void<T[1]>::type> = false;`,
  body: `Lamp lamp; float list[2]; int i = 1; const uint fixed = 3;
    __decltype(i * 0.5f) real = 2.5; decltype(next()) whole = 2.5; decltype(lamp)::Index index = -1;`,
  values: {
    real: 2.5,
    whole: 2,
    calls: 0,
    "index > 0": 1,
    "(decltype(i))1.5": 1,
    "decltype(real)(3) / 2": 1.5,
    "same<decltype(lamp.colour), float3>": 1,
    "same<decltype(fixed), const uint>": 1,
    "same<decltype(Lamp::COUNT), const int>": 1,
    "is_reference<decltype(i)>": 0,
    "is_reference<decltype((i))>": 1,
    "is_reference<decltype(list[0])>": 1,
    "is_reference<decltype(i + 1)>": 0,
    "is_reference<decltype(lamp.colour.x)>": 1,
  },
});

valuesTest("an unevaluated operand needs no function bodies", {
  declarations: `${TRAITS}
    struct Lamp { float3 colour; float shine(int); };
    struct Fog { float density; };
    template <typename T, typename = void> struct shines { static const bool value = false; };
    template <typename T> struct shines<T, typename make_void<decltype(declval<T>().shine(1))>::type> { static const bool value = true; };
    template <typename T> T broken(T x) { return x.missing; }`,
  values: { "shines<Lamp>::value": 1, "shines<Fog>::value": 0, "sizeof(broken(1.0f))": 4 },
});

valuesTest("a failure in an alias only rules out a candidate", {
  declarations: `${TRAITS}
    template <typename T> enable_if_t<same<T, int>, int> kind(T x);
    template <typename T> enable_if_t<same<T, float>, int> kind(T x);
    template <typename U> enable_if_t<same<U, float>, int> kind(U x) { return 2; }
    template <typename U> enable_if_t<same<U, int>, int> kind(U x) { return 1; }
    template <typename T, enable_if_t<(sizeof(T) > 4), bool> = true> int size(T x) { return 8; }
    template <typename T, enable_if_t<(sizeof(T) <= 4), bool> = true> int size(T x) { return 4; }`,
  values: { "kind(In[0])": 1, "kind(1.5f)": 2, "size(1.0f)": 4, "size(float2(1, 2))": 8 },
});

valuesTest("the most specialized match is chosen, however long the others are", {
  declarations: `${TRAITS}
    template <typename A, typename B = void> struct Pick { static const int value = 0; };
    template <typename T, int N> struct Pick<vector<T, N>, void> { static const int value = 2; };
    template <int N> struct Pick<vector<int, N>, void> { static const int value = 3; };
    template <typename T> struct Pick<T, enable_if_t<(sizeof(T) > 4), typename make_void<typename T::Missing>::type> > { static const int value = 9; };
    template <typename T> struct Pick<T, T> { static const int value = 4; };
    template <typename T> struct Pick<const T> { static const int value = 5; };
    template <typename T> using Pair = vector<T, 2>;
    template <typename T> using Pair = vector<T, 2>;
    template <typename T> int which(Pair<T> v) { return 2; }
    template <typename T, int N> int which(vector<T, N> v) { return 1; }
    template <typename T> int which(T v) { return 0; }`,
  values: {
    "Pick<float>::value": 0,
    "Pick<float3>::value": 2,
    "Pick<int3>::value": 3,
    "Pick<int, int>::value": 4,
    "Pick<const int>::value": 5,
    "which(1.0f)": 0,
    "which(int3(1, 2, 3))": 1,
    "which(int2(1, 2))": 2,
  },
});

valuesTest("a specialization is deduced from its result, and an operator takes template arguments", {
  declarations: `
    template <typename T> vector<T, 2> pair();
    template <> int2 pair() { return int2(1, 2); }
    template <> float2 pair() { return float2(0.5, 1.5); }
    struct Doubler { template <typename T> T operator()(T x) { return x + x; } };`,
  body: "Doubler twice;",
  values: {
    "pair<int>().y": 2,
    "pair<float>().y": 1.5,
    "twice.operator()<int>(1.75)": 2,
    "twice.template operator()<float>(1.75)": 3.5,
  },
});

valuesTest("what a template nests may be defined outside it, and declarations lend their defaults", {
  declarations: `
    template <typename T, typename U = vector<T, 2> > struct Outer;
    template <typename A, typename B> struct Outer { struct Plain; template <int N> struct Nested; B wide; };
    template <typename X, typename Y> struct Outer<X, Y>::Plain { X value; X get(); };
    template <typename X, typename Y> X Outer<X, Y>::Plain::get() { return value; }
    template <typename X, typename Y> template <int N> struct Outer<X, Y>::Nested { X items[N]; int count(); };
    template <typename X, typename Y> template <int M> int Outer<X, Y>::Nested<M>::count() { return M; }
    template <typename T> T scaled(T x, T by = 3);
    template <typename T> T scaled(T x, T by) { return x * by; }`,
  body: "Outer<int>::Plain plain = { 2.5 }; Outer<float>::Nested<3> nested;",
  values: {
    "plain.get()": 2,
    "sizeof(nested)": 12,
    "nested.count()": 3,
    "sizeof(Outer<double>)": 16,
    "scaled(In[2])": 6,
  },
});

test.each([
  ["template <typename T> using A = T; template <typename T> using A = vector<T, 2>;", "redefinition"],
  ["template <template <typename> class C> struct A {}; static A<int> a;", "template-arguments"],
  ["template <typename T> struct B {}; template <typename T> struct A {}; static A<B> a;", "template-arguments"],
  ["template <typename... Ts> struct A {};", "unsupported-syntax"],
])("%s is refused", (source, code) => {
  expect(errorsOf(`${source} [numthreads(1, 1, 1)] void main() {}`)[0]).toMatchObject({ code });
});

valuesTest("a template means what was declared before it, and what its arguments bring", {
  declarations: `
    static const int N = 1;
    namespace detail { static const int DEPTH = 1; }
    int rank(float x) { return 1; }
    namespace math {
      template <typename T> T builtin(T a) { return abs(a); }
      template <typename T> int ranked(T x) { return rank(x); }
      template <typename T> int depth() { return detail::DEPTH; }
      template <typename T> int later(T x) { return only_later(x); }
      template <typename T> T abs(T a) { return builtin(a) + 10; }
      namespace detail { static const int DEPTH = 2; }
      int rank(int x) { return 2; }
      int only_later(int x) { return 7; }
    }
    namespace shapes { struct Ball { float radius; }; int rank(Ball ball) { return 3; } }
    template <typename T> struct Base { static const int N = 2; static const int M = 3; };
    template <typename T> struct Derived : Base<T> { static int sum() { return N * 10 + M; } };
    template <typename T> struct Fixed : Base<int> { static int sum() { return N * 10 + M; } };`,
  body: "shapes::Ball ball = { 1 };",
  values: {
    "math::abs(-In[2])": 12,
    "math::ranked(In[2])": 1,
    "math::ranked(ball)": 3,
    "math::depth<int>()": 1,
    "math::later(1)": 7,
    "Derived<int>::sum()": 13,
    "Fixed<int>::sum()": 23,
  },
});

valuesTest("a function template's body finds what is defined after the call", {
  declarations: `
    template <typename T> struct Size { static const int value = 1; };
    struct Late;
    template <typename T> int size() { T x; return Size<T>::value; }
    int early() { return size<Late>(); }
    template <typename T> struct Counter { static int count; };
    template <typename T> int Counter<T>::count = 5;
    template <typename T> int next() { static int step = 2; return Counter<T>::count += step; }
    int indirect() { return next<int>(); }
    static int first = indirect();
    struct Late { int a; };
    template <> struct Size<Late> { static const int value = 4; };`,
  values: { "early()": 4, first: 7, "next<int>()": 9 },
});

valuesTest("nested structs and default arguments are checked only when they are needed", {
  declarations: `
    template <typename T> struct Node {
      struct Link { Node<T> target; };
      struct Never { typename T::Missing m; };
      T value;
      T plus(T more = T::missing, T extra = sizeof(T)) { return value + more + extra; }
    };`,
  body: "Node<int>::Link link = { In[3] };",
  values: { "link.target.plus(1)": 8 },
});

valuesTest("a deduction that C++ would refuse is a last resort", {
  declarations: `${TRAITS}
    template <typename T> int three(vector<T, 3> v) { return 3; } int three(float v) { return 1; }
    template <typename T> int both(T a, T b) { return 1; } int both(float a, float b) { return 2; }
    template <typename T> T larger(T a, T b) { return max(a, b); }
    struct Store { void get(out float x) { x = 1; } };
    template <typename T, typename = void> static const bool mixes = false;
    template <typename T> static const bool mixes<T, typename make_void<decltype(larger(declval<T>(), 1.0f))>::type> = true;`,
  values: {
    "three(float4(1, 2, 3, 4))": 1,
    "both(1u, In[1])": 2,
    "larger(In[1], 1.5f)": 1.5,
    "mixes<int>": 0,
    "mixes<float>": 1,
    "same<decltype(declval<Store>().get(declval<float>())), void>": 1,
    "same<row_major float2x2, float2x2>": 1,
  },
});

valuesTest("built-in templates are arguments too, and instances nest 200 deep", {
  declarations: `
    template <template <typename, int> class V> struct Pair { V<int, 2> both; };
    template <template <typename> class B> int second(B<int> items) { return items[1]; }
    template <typename T> struct Box { T held; };
    template <int N> struct Sum { static const int value = N + Sum<N - 1>::value; };
    template <> struct Sum<0> { static const int value = 0; };
    template <int N> int depth() { return depth<N - 1>() + 1; }
    template <> int depth<0>() { return 0; }`,
  body: "Pair<vector> pair = { 1, 2.5 }; Box<vector> box;",
  values: {
    "pair.both.y": 2,
    "second<StructuredBuffer>(In)": 1,
    "sizeof(box)": 16,
    "Sum<200>::value": 20100,
    "depth<200>()": 200,
  },
});

valuesTest("an inner value hides an outer type where either may stand", {
  declarations: `${TRAITS}
    template <typename T, int N> struct Ray { T origin[N]; };
    struct Light { float4 colour; };
    namespace concepts {
      template <typename T> static const bool Ray = sizeof(T) > 4;
      template <typename T> enable_if_t<Ray<T>, int> traced() { float Light; return sizeof(Light); }
    }`,
  values: { "concepts::traced<Ray<float, 2> >()": 4 },
});
