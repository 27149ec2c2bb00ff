import { expect, test } from "vitest";
import { inlineCalls } from "../scripts/inline-calls.js";

const scriptOf = (body) => `(function () {"use strict";${body}})`;
const run = (script) => new Function(`return ${script}()`)();

test.each([
  ["an arrow", "var twice=x=>x+x;return twice(2)*3"],
  ["a declaration", "function twice(x){return x+x}return twice(2)"],
  ["arguments with effects", "var twice=(a,b)=>b+b+a*100,i=1;return[twice(i++,i++),i].join()"],
  ["an argument that a later one changes", "var twice=(a,b)=>a+a+b,i=1;return twice(i,i=5)"],
  ["calls in arguments", "var twice=(a,b)=>a*2-b;return twice(twice(1,2),twice(3,twice(4,5)))"],
  ["calls in the function", "var twice=x=>x+x,less=(a,b)=>twice(b)-twice(a)+b;return less(1,2)"],
  ["a property of a parameter's name", "var twice=x=>x.x+x.x;return twice({x:4})"],
  ["locals", "function twice(x){let y=x+1,z;z??=y*2;return z+y}return twice(twice(1))"],
  ["an early return", "var n=0;function twice(x){if(x>1)return;n+=x}for(let i=0;i<4;i++)twice(i);return n+''+twice(1)"],
  ["a parameter that is changed", "function twice(x){x*=2;return x}var a=1;return twice(a)+a"],
  ["a call in an arrow", "var twice=x=>x+x;return[1,2].map(n=>twice(n)).join()"],
  ["a call that a shorthand property is near", "var twice=x=>x+x,n=1;return JSON.stringify({n,m:twice(n)})"],
])("%s gives the same result without the call", (_, body) => {
  const inlined = inlineCalls(scriptOf(body));
  expect(inlined.replace("function twice", "")).not.toContain("twice(");
  expect(run(inlined)).toBe(run(scriptOf(body)));
});

test.each([
  ["a recursive function", "var f=n=>n?n*f(n-1):1;return f(5)"],
  ["a function that is assigned", "var f=n=>n;f=n=>-n;return f(5)"],
  ["a function that makes a closure", "var f=n=>()=>n,a=f(1),b=f(2);return a()+b()"],
  ["a call with too few arguments", "var f=(a,b)=>a+(b??7);return f(1)"],
  ["a call with spread arguments", "var f=a=>a;return f(...[1,2])"],
  ["a call in a default or a field", "var f=a=>a+1;class C{x=f(1)}function g(y=f(2)){return y}return new C().x+g()"],
  ["a call whose result is called", "var o={m(){return this===undefined}},f=()=>o.m;return f()()"],
  ["a call in an arrow that gives an object", "var f=a=>a+1;return[1].map(n=>({m:f(n)}))[0].m"],
])("%s still works", (_, body) => {
  expect(run(inlineCalls(scriptOf(body)))).toBe(run(scriptOf(body)));
});
