// Evaluates attributes, and checks each against its row in tree/attributes.ts.

import { appended, blankList, NO_ITEMS } from "../../base/lists.js";
import { closestWord } from "../../base/suggest.js";
import { enumerantName } from "../../grammar/names.js";
import type { AttributeSyntax } from "../../syntax/ast.js";
import { ATTRIBUTES, type AttributeArguments, isAttributeName, Subject } from "../../tree/attributes.js";
import { type Attribute, Storage, type Variable } from "../../tree/declarations.js";
import { Kind, type Node } from "../../tree/nodes.js";
import { isNumeric } from "../../tree/types.js";
import { type Checker, isInvalid } from "../checker.js";
import { checkExpression } from "../expressions/expressions.js";
import { idOperand } from "../inline/directives.js";
import { withOwnDecorations } from "../inline/variables.js";
import * as messages from "../messages.js";
import { reportUnsupported } from "../unknown-names.js";

type Argument = number | string | Variable;

interface ArgumentRule {
  /** What a message says that the attribute takes. */
  readonly wants: string;
  readonly least: number;
  readonly most: number;
  readonly accepts: (arg: Argument, index: number) => boolean;
}

const isCount = (arg: Argument): boolean => typeof arg === "number" && arg >>> 0 === arg;
const isNumber = (arg: Argument): boolean => typeof arg === "number";
const isText = (arg: Argument): boolean => typeof arg === "string";
const isSize = (arg: Argument): boolean => typeof arg === "object" || isCount(arg);
const isOpcode = (arg: Argument): boolean => isCount(arg) && Number(arg) <= 0xffff;
const isMode = (arg: Argument): boolean => isCount(arg) && enumerantName("ExecutionMode", Number(arg)) !== String(arg);
const isWord = (arg: Argument): boolean => isCount(arg) || (typeof arg === "number" && (arg | 0) === arg);

function enumerantAnd(what: string, least: number, accepts: (arg: Argument) => boolean): ArgumentRule {
  const wants = `the number of a SPIR-V enumerant, and then ${what}`;
  return { wants, least: least + 1, most: 255, accepts: (arg, i) => (i === 0 ? isCount(arg) : accepts(arg)) };
}

const ARGUMENT_RULES: Readonly<Record<AttributeArguments, ArgumentRule>> = {
  nothing: { wants: "no arguments", least: 0, most: 0, accepts: () => false },
  anything: { wants: "constants", least: 0, most: Infinity, accepts: () => true },
  count: { wants: "one integer that is not negative", least: 1, most: 1, accepts: isCount },
  "optional count": { wants: "at most one count", least: 0, most: 1, accepts: isCount },
  number: { wants: "one number", least: 1, most: 1, accepts: isNumber },
  string: { wants: "one string", least: 1, most: 1, accepts: isText },
  "binding and set": { wants: "a binding and a set", least: 1, most: 2, accepts: isCount },
  sizes: { wants: "up to three sizes", least: 1, most: 3, accepts: isSize },
  "opcode and set": {
    wants: "an opcode and an instruction set's name",
    least: 1,
    most: 2,
    accepts: (arg, i) => (i === 0 ? isOpcode(arg) : isText(arg)),
  },
  "number and opcode": {
    wants: "a number and an opcode",
    least: 2,
    most: 2,
    accepts: (arg, i) => (i === 0 ? isCount(arg) : isOpcode(arg)),
  },
  "mode and integers": {
    wants: "one of SPIR-V's execution modes, and then integers",
    least: 1,
    most: 255,
    accepts: (arg, i) => (i === 0 ? isMode(arg) : isWord(arg)),
  },
  "enumerant and integers": enumerantAnd("integers", 0, isWord),
  "enumerant and constants": enumerantAnd("constants", 1, (arg) => typeof arg === "object"),
  "enumerant and strings": enumerantAnd("strings", 1, isText),
};

export const SUBJECT_NAMES: Readonly<Record<Subject, string>> = {
  [Subject.Function]: "a function",
  [Subject.Parameter]: "a parameter",
  [Subject.Global]: "a global variable",
  [Subject.Local]: "a local variable",
  [Subject.Field]: "a field",
  [Subject.Struct]: "a struct",
  [Subject.Alias]: "a type's alias",
  [Subject.Control]: "a branch or loop",
  [Subject.Statement]: "this statement",
};

/** `[[spv::format_rgba8]]` is glslang's spelling of `[[vk::image_format("rgba8")]]`. */
const FORMAT_PREFIX = "spv::format_";

/** The attributes that are known, well formed and in their place. The others are reported. */
export function checkAttributes(
  checker: Checker,
  list: readonly AttributeSyntax[],
  subject: Subject,
): readonly Attribute[] {
  let attributes: Attribute[] = NO_ITEMS;
  for (let i = 0; i < list.length; i++) {
    const attribute = checkAttribute(checker, list[i], subject);
    if (attribute !== undefined) attributes = appended(attributes, attribute);
  }
  return attributes.length === 0 ? attributes : withOwnDecorations(attributes, subject);
}

function checkAttribute(checker: Checker, syntax: AttributeSyntax, subject: Subject): Attribute | undefined {
  const { pos } = syntax;
  const isFormat = syntax.name.startsWith(FORMAT_PREFIX);
  const name = isFormat ? "vk::image_format" : syntax.name;
  if (!isAttributeName(name)) {
    if (!reportUnsupported(checker, name, pos))
      checker.report(messages.unknownAttribute, pos, name).suggest(closestWord(name, Object.keys(ATTRIBUTES)));
    return undefined;
  }
  const { takes, on, use } = ATTRIBUTES[name];
  if ("unsupported" in use) checker.report(messages.unsupportedFeature, pos, `'${name}' belongs to ${use.unsupported}`);
  else if (!(on & subject)) checker.report(messages.misplacedAttribute, pos, syntax.name, SUBJECT_NAMES[subject]);
  else if (isFormat) return { name, args: [syntax.name.slice(FORMAT_PREFIX.length)], pos };
  else {
    const args = checkArguments(checker, syntax, takes);
    if (args !== undefined) return { name, args, pos };
  }
  return undefined;
}

function checkArguments(checker: Checker, syntax: AttributeSyntax, takes: AttributeArguments): Argument[] | undefined {
  const rule = ARGUMENT_RULES[takes];
  const args = blankList<Argument>(syntax.args.length);
  let fits = args.length >= rule.least && args.length <= rule.most;
  for (let i = 0; i < args.length; i++) {
    const node = checkExpression(checker, syntax.args[i]);
    if (isInvalid(node)) return undefined;
    const arg = takes === "enumerant and constants" && i > 0 ? idOperand(node) : argumentOf(node);
    if (arg !== undefined && rule.accepts(arg, i)) args[i] = arg;
    else fits = false;
  }
  if (fits) return args;
  checker.report(messages.badAttribute, syntax.pos, syntax.name, rule.wants);
  return undefined;
}

function argumentOf(node: Node): Argument | undefined {
  if (node.kind === Kind.Text) return node.data;
  if (node.kind === Kind.Variable) return node.data.storage === Storage.SpecConstant ? node.data : undefined;
  const isScalar = node.kind === Kind.Constant && isNumeric(node.type) && node.data.length === 1;
  return isScalar ? Number(node.data[0]) : undefined;
}
