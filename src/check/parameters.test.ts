import { expect, test } from "vitest";
import { disassemble, errorsOf } from "../../test/support/index.js";
import { valuesTest } from "../../test/support/values.js";

valuesTest("a groupshared parameter is a reference", {
  declarations: `
    struct Tile { int count; int cells[2]; };
    groupshared Tile tile;
    groupshared int total;
    int putAndPeek(groupshared int place, int value) { place = value; return total; }
    void fill(groupshared int cells[2]) { putAndPeek(cells[In[1]], 4); InterlockedAdd(cells[1], 1); }
    template <typename T> int count(const groupshared T whole) { tile.count = 6; return whole.count; }
    int pick(groupshared int shared_value) { return 1; }
    int pick(int copy) { return 2; }`,
  body: "int seen = putAndPeek(total, In[3]); fill(tile.cells);",
  values: { seen: 3, "tile.cells[1]": 5, "count(tile)": 6, "pick(total)": 1, "pick(seen)": 2 },
});

test.each(["local", "other", "pair.yx.x", "1"])("%s is no argument for a groupshared int", (argument) => {
  const source = `groupshared uint other; groupshared int2 pair; void f(groupshared int x) {}
    [numthreads(1, 1, 1)] void main() { int local = 0; f(${argument}); }`;
  expect(errorsOf(source)).toMatchObject([{ code: "no-overload", line: 2 }]);
});

valuesTest("an overload that would write to a constant is passed over", {
  declarations: "int advance(inout int place) { return ++place; } int advance(float by) { return by * 10; }",
  body: "int place = In[2]; const int fixed = In[2];",
  values: { "advance(place)": 3, "advance(fixed)": 20, "advance(In[3])": 30 },
});

test("push constants are still a ConstantBuffer to a function", () => {
  const text = disassemble(`struct Size { int width, height; };
    [[vk::push_constant]] ConstantBuffer<Size> Pushed; ConstantBuffer<Size> Bound; RWStructuredBuffer<int> Out;
    int height(ConstantBuffer<Size> size) { return size.height; }
    int area(ConstantBuffer<Size> size) { return size.width * height(size); }
    [numthreads(1, 1, 1)] void main() { Out[0] = area(Pushed); Out[1] = area(Bound); }`);
  expect(text).toMatch(/OpVariable \S+ PushConstant/);
  expect(text).toMatch(/OpVariable \S+ Uniform/);
  expect(text.match(/OpIMul/g)).toHaveLength(2);
});
