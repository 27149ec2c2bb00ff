import { setFlagsFromString } from "node:v8";
import { expect, test } from "vitest";
import { specimenOf } from "./shapes.js";

test("a specimen has the hidden class of real instances, and making it has no effect", () => {
  let made = 0;
  class Pair {
    constructor(left, right) {
      this.left = left;
      this.right = right.length;
      made++;
    }
  }
  const specimen = specimenOf([Pair, ["left", "right"]]);
  expect(made).toBe(0);
  const pair = new Pair("a", "bc");
  expect({ ...pair }).toEqual({ left: "a", right: 2 });
  expect(Object.getOwnPropertyNames(Pair.prototype)).toEqual(["constructor"]);

  setFlagsFromString("--allow-natives-syntax");
  const haveSameClass = new Function("a", "b", "return %HaveSameMap(a, b)");
  expect(haveSameClass(specimen, pair)).toBe(true);
  setFlagsFromString("--no-allow-natives-syntax");
});
