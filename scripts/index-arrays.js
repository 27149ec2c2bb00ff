// Makes `for...of` and `const [a, b] = list` index an array instead of asking it for an iterator. The iterator's protocol
// takes much bytecode, which V8 is slow to optimize. Any other iterable is still iterated.
//
// An iterator that is left early is not closed, so a generator must not clean up in a `finally`.
import { parseScript, printChildren } from "./script-tree.js";

/** A string's items are code points, which its indices do not give. */
const isIndexable = (name) => `typeof ${name}=="object"&&${name}.length!==void 0`;

const FIRST_ITEMS = `function $firstItems(list,count){if(${isIndexable("list")})return list;
const items=[];if(count>0)for(const item of list)if(items.push(item)===count)break;return items}`;

export function indexArrays(text) {
  function print(node) {
    if (node.type === "ForOfStatement" && !node.await && node.left.type === "VariableDeclaration")
      return printLoop(node);
    if (node.type === "VariableDeclarator" && node.init) return printDeclarator(node.id, print(node.init));
    return printChildren(text, node, print);
  }

  /** Once there is an iterator, `$list` holds its latest result. */
  function printLoop({ left, right, body }) {
    const start = `let $list=${print(right)},$index=0,$iterator=${isIndexable("$list")}?void 0:$list[Symbol.iterator]()`;
    const test = "$iterator===void 0?$index<$list.length:!($list=$iterator.next()).done";
    const item = printDeclarator(left.declarations[0].id, "$iterator===void 0?$list[$index]:$list.value");
    return `for(${start};${test};$index++){${left.kind} ${item};{${print(body)}}}`;
  }

  function printDeclarator(pattern, value) {
    const { type, elements } = pattern;
    if (type !== "ArrayPattern" || elements.at(-1)?.type === "RestElement") return `${print(pattern)}=${value}`;
    const properties = elements.flatMap((element, i) => (element ? [`${i}:${print(element)}`] : []));
    return `{${properties}}=$firstItems(${value},${elements.length})`;
  }

  const script = parseScript(text);
  return `${text.slice(0, script.start)}${print(script).slice(0, -1)};${FIRST_ITEMS}}${text.slice(script.end)}`;
}
