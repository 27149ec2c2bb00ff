// Lists a bundle's classes and their fields for src/cli/shapes.ts, as the function HLSLANG_CLASSES.
import { childrenOf, parseScript } from "./script-tree.js";

const isFieldStore = (node) =>
  node?.type === "AssignmentExpression" && node.left.object?.type === "ThisExpression" && !node.left.computed;

/** In the order that they are stored. */
function fieldsStoredIn(node) {
  if (node.type.includes("Function")) return [];
  const inner = childrenOf(node).flatMap(fieldsStoredIn);
  return isFieldStore(node) ? [...inner, node.left.property.name] : inner;
}

/** Undefined unless the first thing that its constructor does is to store a field. `known` has the earlier classes. */
function fieldsOf({ superClass, body: members }, known) {
  const body = members.body.find(({ kind }) => kind === "constructor")?.value.body;
  const statement = body?.body[0]?.expression;
  const first = statement?.expressions?.[0] ?? statement;
  const inherited = first?.callee?.type === "Super" ? known.get(superClass.name) : undefined;
  if (!inherited && !isFieldStore(first)) return undefined;
  return [...new Set([...(inherited ?? []), ...fieldsStoredIn(body)])];
}

export function listClasses(text) {
  const script = parseScript(text);
  const known = new Map();
  for (const { id, init } of script.body.body.flatMap(({ declarations = [] }) => declarations)) {
    const fields = init?.type === "ClassExpression" && fieldsOf(init, known);
    if (fields) known.set(id.name, fields);
  }
  const rows = Array.from(known, ([name, fields]) => `[${name},${JSON.stringify(fields)}]`);
  const end = script.end - 1;
  return `${text.slice(0, end)};function HLSLANG_CLASSES(){return[${rows.join(",\n")}]}${text.slice(end)}`;
}
