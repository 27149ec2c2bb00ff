import { expect, test } from "vitest";
import { indexArrays } from "../scripts/index-arrays.js";

const scriptOf = (body) => `(function () {"use strict";const log=[];${body};return JSON.stringify(log)})`;
const run = (script) => new Function(`return ${script}()`)();

test.each([
  ["an array that grows", "const a=[1,2];for(const x of a){log.push(x);if(x<3)a.push(x+2)}"],
  ["a typed array", "for(const x of Int8Array.of(1,2))log.push(x)"],
  ["a string's code points", 'for(const c of "a\\u{1d4b3}")log.push(c);const[first]="\\u{1d4b3}";log.push(first)'],
  ["a set that grows", "const s=new Set([1]);for(const x of s){log.push(x);if(x<4)s.add(x+1)}"],
  ["a map's entries", "for(const[k,v]of new Map([[1,2],[3,4]]))log.push(v,k)"],
  ["nested loops with a label", "o:for(const a of[[1,2],[3]])for(const x of a){log.push(x);continue o}"],
  ["closures over the item", "const fs=[];for(const x of[1,2])fs.push(()=>x);log.push(fs.map(f=>f()))"],
  ["a body that hides the item", "for(const x of[1]){const x=2;log.push(x)}"],
  ["holes and defaults", "const[,b,c=9,{d}={d:4}]=[1,2];log.push(b,c,d)"],
  ["an endless generator", "function*g(){for(;;)yield log.push(0)}const[a,b]=g();log.push(a,b)"],
  ["a rest element", "const[a,...b]=[1,2,3];log.push(a,b)"],
])("%s gives the same result", (_, body) => {
  const indexed = indexArrays(scriptOf(body));
  expect(indexed.split("function $firstItems")[0]).not.toMatch(/[ \]]of[ [(]/);
  expect(run(indexed)).toBe(run(scriptOf(body)));
});
