// Replaces each call of a short function by its body. A build ends before V8 has optimized most of the compiler,
// and until then a call costs more than a function such as `kindOf` does.
//
// The script must be one function expression from esbuild, whose renaming lets no inner name hide an outer one.
import { childrenOf, parseScript, printChildren } from "./script-tree.js";

const MAX_CHARACTERS = 110;

const FUNCTIONS = ["FunctionDeclaration", "FunctionExpression", "ArrowFunctionExpression"];
/** These mean something else at another place, or would give V8 one more allocation site to learn about. */
const UNMOVABLE = [...FUNCTIONS, "ThisExpression", "ClassExpression", "ObjectExpression", "ArrayExpression"];

function descendantsOf(node, found = []) {
  found.push(node);
  for (const child of childrenOf(node)) descendantsOf(child, found);
  return found;
}

const isUnmovable = (node) => UNMOVABLE.includes(node.type) || node.regex !== undefined || node.name === "arguments";

/** Whether a statement can be a part of an expression. */
function isPlain({ type, declarations, consequent, alternate }) {
  if (type === "VariableDeclaration") return declarations.every(({ id }) => id.type === "Identifier");
  if (type === "IfStatement") return consequent.type === "ReturnStatement" && alternate === null;
  return type === "ExpressionStatement" || type === "ReturnStatement";
}

/** A function's statements, if they may stand elsewhere. */
function movableStatementsOf({ type, params, body, async, generator }) {
  if (!FUNCTIONS.includes(type) || async || generator || params.some((each) => each.type !== "Identifier")) return;
  if (body.end - body.start > MAX_CHARACTERS || descendantsOf(body).some(isUnmovable)) return;
  const statements = body.type === "BlockStatement" ? body.body : [{ type: "ReturnStatement", argument: body }];
  return statements.every(isPlain) ? statements : undefined;
}

/** By name, the outermost functions that are short and are never assigned. */
function findInlinable(script) {
  const inlinable = new Map();
  for (const statement of script.body.body) {
    for (const { id, init } of statement.declarations ?? [{ id: statement.id, init: statement }]) {
      const statements = id && init && movableStatementsOf(init);
      if (statements) inlinable.set(id.name, { parameters: init.params.map(({ name }) => name), statements });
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

  /** Each argument goes to a temporary, so that it is evaluated once, and in its turn. So does each local. */
  function printCall({ callee: { name }, arguments: args }, place) {
    const { parameters, statements } = inlinable.get(name);
    const { frame, inUse, open } = place;
    const steps = args.map((arg, i) => `${temporary(inUse + i)}=(${print(arg, { ...place, inUse: inUse + i })})`);
    const locals = statements.flatMap(({ declarations = [] }) => declarations.map(({ id }) => id.name));
    const bound = new Map([...parameters, ...locals].map((each, i) => [each, temporary(inUse + i)]));
    frame.size = Math.max(frame.size, inUse + bound.size);
    return `(${[...steps, printAsExpression(statements, { frame, inUse: inUse + bound.size, bound, open: [...open, name] })]})`;
  }

  function printAsExpression([first, ...rest], place) {
    const value = (node) => (node ? `(${print(node, place)})` : "void 0");
    if (first === undefined || first.type === "ReturnStatement") return value(first?.argument);
    const next = printAsExpression(rest, place);
    if (first.type === "IfStatement") return `${value(first.test)}?${value(first.consequent.argument)}:(${next})`;
    if (first.type === "ExpressionStatement") return `${value(first.expression)},${next}`;
    return `${first.declarations.map(({ id, init }) => `${print(id, place)}=${value(init)}`)},${next}`;
  }

  return `${text.slice(0, script.start)}${print(script, {})}${text.slice(script.end)}`;
}

const temporary = (index) => `$${index}`;
