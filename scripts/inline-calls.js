// Replaces each call of a one-line function by that line. A build ends before V8 has optimized most of the compiler,
// and until then a call costs more than a function such as `kindOf` does.
//
// The script must be one function expression from esbuild, whose renaming lets no inner name hide an outer one.
import { childrenOf, parseScript, printChildren } from "./script-tree.js";

const MAX_CHARACTERS = 150;

const FUNCTIONS = ["FunctionDeclaration", "FunctionExpression", "ArrowFunctionExpression"];
/** These mean something else at another place, or would give V8 one more allocation site to learn about. */
const UNMOVABLE = [...FUNCTIONS, "ThisExpression", "ClassExpression", "ObjectExpression", "ArrayExpression"];

function descendantsOf(node, found = []) {
  found.push(node);
  for (const child of childrenOf(node)) descendantsOf(child, found);
  return found;
}

const isUnmovable = (node) => UNMOVABLE.includes(node.type) || node.regex !== undefined || node.name === "arguments";

/** The expression that a function does nothing but return, if that may stand elsewhere. */
function resultOf({ type, params, body, async, generator }) {
  if (!FUNCTIONS.includes(type) || async || generator || params.some((each) => each.type !== "Identifier")) return;
  const [first] = body.type === "BlockStatement" ? body.body : [{ type: "ReturnStatement", argument: body }];
  const result = first?.type === "ReturnStatement" ? first.argument : undefined;
  if (result && result.end - result.start <= MAX_CHARACTERS && !descendantsOf(result).some(isUnmovable)) return result;
}

/** By name, the outermost functions that are short and are never assigned. */
function findInlinable(script) {
  const inlinable = new Map();
  for (const statement of script.body.body) {
    for (const { id, init } of statement.declarations ?? [{ id: statement.id, init: statement }]) {
      const result = id && init && resultOf(init);
      if (result) inlinable.set(id.name, { parameters: init.params.map(({ name }) => name), result });
    }
  }
  for (const node of descendantsOf(script)) if (node.type === "AssignmentExpression") inlinable.delete(node.left.name);
  return inlinable;
}

export function inlineCalls(text) {
  const script = parseScript(text);
  const inlinable = findInlinable(script);

  /**
   * `place.frame` counts the temporaries of the function around the node, and is undefined outside a body. The first
   * `place.inUse` of them hold arguments. `place.bound` has the one for each parameter, and `place.open` the functions
   * that are being inlined.
   */
  function print(node, place) {
    if (node.type === "Identifier") return place.bound?.get(node.name) ?? text.slice(node.start, node.end);
    if (node.type === "CallExpression" && canInline(node, place)) return printCall(node, place);
    const isFunction = FUNCTIONS.includes(node.type);
    const inner = isFunction || node.type === "ClassBody" ? {} : place;
    return printChildren(text, node, (child) =>
      isFunction && child === node.body ? printBody(child) : print(child, inner),
    );
  }

  function printBody(body) {
    const frame = { size: 0 };
    const printed = print(body, { frame, inUse: 0, open: [] });
    if (frame.size === 0) return printed;
    const temporaries = `var ${Array.from({ length: frame.size }, (_, i) => temporary(i))};`;
    // A `var` may come last, where it cannot part a directive from the start of the body.
    return `${body.type === "BlockStatement" ? printed.slice(0, -1) : `{return ${printed}`};${temporaries}}`;
  }

  function canInline({ callee: { name }, arguments: args }, { frame, open }) {
    const fits = args.length > 0 && inlinable.get(name)?.parameters.length === args.length;
    return fits && frame !== undefined && !open.includes(name) && args.every(({ type }) => type !== "SpreadElement");
  }

  /** Each argument goes to a temporary, so that it is evaluated once, and in its turn. */
  function printCall({ callee: { name }, arguments: args }, place) {
    const { parameters, result } = inlinable.get(name);
    const { frame, inUse, open } = place;
    const steps = args.map((arg, i) => `${temporary(inUse + i)}=(${print(arg, { ...place, inUse: inUse + i })})`);
    const bound = new Map(parameters.map((parameter, i) => [parameter, temporary(inUse + i)]));
    frame.size = Math.max(frame.size, inUse + args.length);
    return `(${[...steps, print(result, { frame, inUse: inUse + args.length, bound, open: [...open, name] })]})`;
  }

  return `${text.slice(0, script.start)}${print(script, {})}${text.slice(script.end)}`;
}

const temporary = (index) => `$${index}`;
