// Evaluates attributes. Those that the compiler knows are checked for the number and kinds of their arguments.

import { appended, blankList, NONE } from "../../base/lists.js";
import { closestWord } from "../../base/suggest.js";
import type { AttributeSyntax } from "../../syntax/ast.js";
import { type Attribute, Storage, type Variable } from "../../tree/declarations.js";
import { Kind, type Node } from "../../tree/nodes.js";
import { isNumeric } from "../../tree/types.js";
import { type Checker, isInvalid } from "../checker.js";
import { checkExpression } from "../expressions/expressions.js";
import { reportUnsupported } from "../lookup.js";
import * as messages from "../messages.js";

type Argument = number | string | Variable;

interface Form {
  /** What a message says that it takes. */
  readonly wants: string;
  readonly least: number;
  readonly most: number;
  readonly accepts: (arg: Argument) => boolean;
  readonly names: string;
}

const isCount = (arg: Argument): boolean => typeof arg === "number" && arg >>> 0 === arg;
const isText = (arg: Argument): boolean => typeof arg === "string";
const isSize = (arg: Argument): boolean => typeof arg === "object" || isCount(arg);

const FORMS: readonly Form[] = [
  {
    wants: "no arguments",
    least: 0,
    most: 0,
    accepts: isText,
    names: `loop fastopt allow_uav_condition branch flatten forcecase call earlydepthstencil noinline
      waveopsincludehelperlanes raypayload maybe_unused nodiscard fallthrough spv::nonwritable spv::nonreadable
      vk::push_constant vk::shader_record_ext vk::shader_record_nv vk::combinedimagesampler vk::post_depth_coverage
      vk::early_and_late_tests vk::depth_unchanged vk::aliased_pointer vk::std140 vk::std430 vk::scalar
      vk::row_major vk::column_major vk::stencil_ref_unchanged_front vk::stencil_ref_unchanged_back
      vk::stencil_ref_greater_equal_front vk::stencil_ref_greater_equal_back vk::stencil_ref_less_equal_front
      vk::stencil_ref_less_equal_back`,
  },
  {
    wants: "one integer that is not negative",
    least: 1,
    most: 1,
    accepts: isCount,
    names: `maxvertexcount instance outputcontrolpoints vk::location vk::index vk::component vk::offset
      vk::counter_binding vk::constant_id vk::input_attachment_index vk::set vk::align
      vk::ext_builtin_input vk::ext_capability`,
  },
  {
    wants: "one string",
    least: 1,
    most: 1,
    accepts: isText,
    names: `shader domain partitioning outputtopology patchconstantfunc rootsignature vk::builtin vk::image_format
      vk::ext_extension`,
  },
  {
    wants: "a binding and a set",
    least: 1,
    most: 2,
    accepts: isCount,
    names: "vk::binding vk::global_cbuffer_binding",
  },
  { wants: "one number", least: 1, most: 1, accepts: (arg) => typeof arg === "number", names: "maxtessfactor" },
  { wants: "at most one count", least: 0, most: 1, accepts: isCount, names: "unroll" },
  { wants: "up to three sizes", least: 1, most: 3, accepts: isSize, names: "numthreads wavesize" },
];

let formsByName: ReadonlyMap<string, Form> | undefined;

function knownAttributes(): ReadonlyMap<string, Form> {
  formsByName ??= new Map(FORMS.flatMap((form) => form.names.split(/\s+/).map((name) => [name, form] as const)));
  return formsByName;
}

export function checkAttributes(checker: Checker, list: readonly AttributeSyntax[]): readonly Attribute[] {
  let attributes: readonly Attribute[] = NONE;
  for (let i = 0; i < list.length; i++) {
    const syntax = list[i];
    const form = knownAttributes().get(syntax.name);
    const args = form ? checkArguments(checker, syntax, form) : checkUnknown(checker, syntax);
    if (args !== undefined) attributes = appended(attributes, { name: syntax.name, args, pos: syntax.pos });
  }
  return attributes;
}

function checkArguments(checker: Checker, syntax: AttributeSyntax, form: Form): Argument[] | undefined {
  const args = blankList<Argument>(syntax.args.length);
  let fits = args.length >= form.least && args.length <= form.most;
  for (let i = 0; i < args.length; i++) {
    const node = checkExpression(checker, syntax.args[i]);
    if (isInvalid(node)) return undefined;
    const arg = argumentOf(node);
    if (arg !== undefined && form.accepts(arg)) args[i] = arg;
    else fits = false;
  }
  if (fits) return args;
  checker.report(messages.badAttribute, syntax.pos, syntax.name, form.wants);
  return undefined;
}

function checkUnknown(checker: Checker, { name, pos, args }: AttributeSyntax): Argument[] | undefined {
  // An image's format, as glslang spells it.
  if (name.startsWith("spv::format_")) return [];
  if (/^(node|maxrecords)/.test(name)) {
    checker.report(messages.unsupportedFeature, pos, `'${name}' belongs to work graphs, which are`);
  } else if (!reportUnsupported(checker, name, pos)) {
    checker.report(messages.unknownAttribute, pos, name).suggest(closestWord(name, knownAttributes().keys()));
  }
  return args.length === 0 ? [] : undefined;
}

function argumentOf(node: Node): Argument | undefined {
  if (node.kind === Kind.Text) return node.data;
  if (node.kind === Kind.Variable) return node.data.storage === Storage.SpecConstant ? node.data : undefined;
  const isNumber = node.kind === Kind.Constant && isNumeric(node.type) && node.data.length === 1;
  return isNumber ? Number(node.data[0]) : undefined;
}
