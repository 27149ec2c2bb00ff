import { expect, test } from "vitest";
import { database, Editor } from "../../../test/support/editor.js";

/** Every `OLD` must be renamed, and no `old`. Both stand for the same word. */
async function expectRename(files, from, extra = {}) {
  const spelled = (text, renamed) => text.replaceAll("OLD", renamed ? "fresh" : "old");
  const each = (renamed, filter = () => true) =>
    Object.fromEntries(
      Object.entries(files)
        .filter(([, text]) => filter(text))
        .map(([name, text]) => [name, spelled(text, renamed)]),
    );
  const editor = await Editor.start({ ...each(false), ...extra });
  const before = spelled(files[from].slice(0, files[from].indexOf("OLD") + 1), false).toLowerCase().length;
  const edit = await editor.ask("rename", from, spelled(files[from], false).slice(0, before), { newName: "fresh" });
  expect(editor.applied(edit)).toEqual(each(true, (text) => text.includes("OLD")));
  return editor;
}

test("across shaders, and through the arguments and bodies of macros", async () => {
  await expectRename(
    {
      "light.hlsli": "struct Light { float OLD; };\n#define GET(l) l.OLD\n#define TWICE(x) (x + x)",
      "a.hlsl": '#include "light.hlsli"\nfloat f(Light l) { float old = TWICE(l.OLD); return old; } // old',
      "deep/b.hlsl":
        '#include "../light.hlsli"\nstruct Other { float old; };\nfloat g(Light l, Other o) { return GET(l) + o.old; }',
      "unrelated.hlsl": "struct Light { float old; };",
    },
    "a.hlsl",
  );
});

test("in every permutation that the build has, with a warning of what none reaches", async () => {
  const source =
    "float OLD() { return 1; }\nfloat4 main() : SV_Target {\n#if A == 1\nreturn OLD();\n#elif A == 2\nreturn -OLD();\n#else\nreturn old();\n#endif\n}";
  const editor = await expectRename({ "a.hlsl": source }, "a.hlsl", {
    "compile_commands.json": database("-DA={1,2} a.hlsl"),
  });
  expect(editor.messages).toEqual([expect.stringContaining("a.hlsl:8")]);
});

test("a callback that each shader defines for a shared header is renamed in all of them", async () => {
  await expectRename(
    {
      "core.hlsli": "float run() { return OLD(); }",
      "a.hlsl": 'float OLD() { return 1; }\n#include "core.hlsli"',
      "b.hlsl": 'float OLD() { return 2; }\n#include "core.hlsli"',
    },
    "a.hlsl",
  );
});

test("in templates, whether or not they are instantiated", async () => {
  await expectRename(
    {
      "t.hlsli":
        "struct S { float OLD; };\ntemplate <typename T> float get(T t) { return t.OLD; }\ntemplate <typename T> float unused(S s) { return s.OLD; }",
      "a.hlsl": '#include "t.hlsli"\nfloat f(S s) { return s.OLD + get(s); }',
    },
    "a.hlsl",
  );
});

test.each([
  [
    "a function template",
    "template <typename T> T OLD(T x);\ntemplate <typename T> T OLD(T x) { return x; }\ntemplate <> int OLD<int>(int x) { return 1; }\nstatic float a = OLD(1.0) + OLD(1);",
  ],
  [
    "a struct",
    "struct OLD;\nstruct OLD { float f(); };\nfloat OLD::f() { return sizeof(OLD); }\nstatic OLD a = (OLD)0;\nStructuredBuffer<OLD> b;",
  ],
  [
    "a namespace",
    "namespace OLD { static int a; }\nnamespace OLD { static int b; }\nusing namespace OLD;\nstatic int c = OLD::a;",
  ],
  [
    "a macro",
    "#ifndef OLD\n#define OLD 1\n#endif\n#if defined(OLD) && OLD\nstatic int a = OLD;\n#endif\n#undef OLD\nstatic int b;",
  ],
  ["an object that is called", "struct F { int operator()(int x) { return x; } };\nint f(F OLD) { return OLD(1); }"],
  ["a patch constant function", 'void OLD() {}\n[patchconstantfunc("OLD")] void hull() {}'],
  ["in a prototype", "float f(float OLD);\nfloat g(float old);"],
  [
    "in a template's initialiser",
    "int OLD() { return 1; }\ntemplate <typename T> T f(T a = OLD()) { T b = OLD(); T c = { OLD() }; b = OLD(); return OLD(); }",
  ],
  ["a parameter", "float f(float OLD) { return OLD; }\nfloat g(float old) { return old; }"],
])("%s", async (_, source) => {
  await expectRename({ "a.hlsl": source }, "a.hlsl");
});

test.each([
  ["float f() { return sqrt(1); }", "sq", "x", "is built in"],
  ["static int a;", "int a", "2b", "not an identifier"],
  ["static int a;", "int a", "return", "already means something"],
  ["static int a; int f(int b) { return a + b; }", "int a", "b", "already means something"],
  [
    "#define GET(x) get##x\nstatic int getA; static int b = GET(A);",
    "int getA",
    "c",
    "put together by a macro, at a.hlsl:2",
  ],
])("%s is refused", async (source, after, newName, reason) => {
  const editor = await Editor.start({ "a.hlsl": source });
  await expect(editor.ask("rename", "a.hlsl", after, { newName })).rejects.toThrow(reason);
});
