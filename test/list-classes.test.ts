import { expect, test } from "vitest";
import { listClasses } from "../scripts/list-classes.js";

function listed(body) {
  const script = listClasses(`(function () {"use strict";${body};return HLSLANG_CLASSES()})`);
  return new Function(`return ${script}()`)().map(([make, fields]) => [make.name, ...fields].join(" "));
}

test("fields are listed once, in the order that they are stored", () => {
  const body = "var A=class{constructor(x){this.x=x;this.y=this.z=1,this.x=2;this.f=()=>{this.late=1}}}";
  expect(listed(body)).toEqual(["A x z y f"]);
});

test("a subclass has its base's fields first", () => {
  const body = "var A=class{constructor(){this.x=1}},B=class extends A{constructor(){super(),this.y=1}}";
  expect(listed(body)).toEqual(["A x", "B x y"]);
});

test("a class that may act before it stores a field is left out", () => {
  const body = `var A=class{constructor(log){log.push(1);this.x=1}},B=class{},
    C=class extends Error{constructor(){super();this.y=1}}`;
  expect(listed(body)).toEqual([]);
});
