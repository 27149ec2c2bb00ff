// Reads the syntax tree of a bundle, for the steps that rewrite it.
import { parse } from "acorn";

/** The function expression that is the whole of the script. */
export const parseScript = (text) =>
  parse(text, { ecmaVersion: "latest", preserveParens: true }).body[0].expression.expression;

/** In the order of the text. The name after a dot is no child. */
export function childrenOf(node) {
  const values = node.type === "MemberExpression" && !node.computed ? [node.object] : Object.values(node).flat();
  // A shorthand property has one name as both its key and its value.
  const children = node.shorthand ? [node.value] : values.filter((value) => typeof value?.type === "string");
  return children.sort((a, b) => a.start - b.start);
}

/** The node's text, with what `print` gives for each child. */
export function printChildren(text, node, print) {
  let printed = "";
  let at = node.start;
  for (const child of childrenOf(node)) {
    printed += text.slice(at, child.start) + print(child);
    at = child.end;
  }
  return printed + text.slice(at, node.end);
}
