// The state of checking one file, which every part of the checker shares.

import type { Message, Report } from "../base/diagnostics.js";
import type { LanguageRules } from "../base/dialect/language.js";
import { LIMITS, type Limit, limitExceeded, uncountableLength } from "../base/limits.js";
import { NO_ITEMS } from "../base/lists.js";
import { Modifier } from "../base/modifier.js";
import { type Name, NameMap } from "../base/name.js";
import type { Position } from "../base/position.js";
import type { Session } from "../base/session.js";
import type { Path, SourceUnit, Template } from "../syntax/ast.js";
import { type Declaration, Storage, Variable } from "../tree/declarations.js";
import { Kind, makeNode, NO_OPERANDS, type Node } from "../tree/nodes.js";
import { ERROR_TYPE, type Type, TypeTable } from "../tree/types.js";
import type { OpenBlock } from "./declarations/blocks.js";
import type { ClosedScopes } from "./lexical-scopes.js";
import type { CheckerObserver } from "./observer.js";
import { ScopeKind, SymbolScope } from "./scope.js";
import type { CallEdge, Overload, TemplateEntity, TypeEntity, TypeInfo } from "./symbols.js";
import type { DeferredInstance } from "./templates/deferred.js";

export type { TemplateArgument } from "./symbols.js";

/** Stands for an expression whose error is already reported. Built-in functions and methods are never given one. */
export const INVALID: Node = makeNode(Kind.Empty, ERROR_TYPE, -1, NO_OPERANDS, null);

export const isInvalid = (node: Node): boolean => node.type === ERROR_TYPE;

/** The function whose body is being checked. */
export interface Body {
  readonly overload: Overload;
  /** A method's `@this`. */
  readonly self: Variable | null;
  /** How many loops, and how many loops and switches, lie around the current statement. */
  loops: number;
  breakables: number;
  /** Whether a `return` or `discard` has been seen. */
  exits: boolean;
}

/** A template that is being instantiated. */
export interface Instantiation {
  readonly name: string;
  readonly pos: Position;
}

const MAX_INSTANTIATION_NOTES = 4;

export class Checker {
  readonly rules: LanguageRules;
  /** Whether a literal without a suffix takes the type of the operand that it meets. */
  readonly adaptiveLiterals: boolean;
  readonly types = new TypeTable();
  readonly declarations: Declaration[] = [];
  readonly globals = new SymbolScope(ScopeKind.Namespace, null);
  scope = this.globals;
  body: Body | null = null;
  /** By struct or enum. Built-in structs and blocks have none. */
  readonly typeInfos = new Map<Type, TypeInfo>();
  /** What each built-in type name without template arguments has meant; null for any other name. */
  readonly builtinTypes = new NameMap<TypeEntity | null>();
  /** The built-in templates that have been arguments of other templates. */
  readonly builtinTemplates = new Map<Name, TemplateEntity>();
  /** The scope that each qualifier last named, and where. */
  readonly qualifiers = new Map<Path, { readonly from: SymbolScope; readonly scope: SymbolScope }>();
  /** Numbers for the keys of template instances. */
  readonly typeIds = new Map<Type, number>();
  instantiations: Instantiation[] = [];
  readonly deferredInstances: DeferredInstance[] = [];
  /** How many templates have been declared. Each declaration notes it, so that a template can tell which came later. */
  declarationOrder = 0;
  /** The `SymbolScope.horizon` of each template. */
  readonly horizons = new Map<Template, number>();
  /** The functions whose bodies are checked. */
  readonly overloads: Overload[] = [];
  /** What the initialisers of statics call. */
  initializerCalls: CallEdge[] = NO_ITEMS;
  /** Those functions, and all that they call. */
  readonly reachedByInitializers = new Set<Overload>();
  /** Methods whose bodies wait for the end of the struct being defined; null outside one. */
  deferredMethods: Overload[] | null = null;
  /** The block of the loose uniforms, once there is one. */
  globalBlock: OpenBlock | null = null;
  /** The order that `#pragma pack_matrix` gave the latest type, which also holds for its template arguments. */
  packing = Modifier.None;
  /** How deep the operator chains around the current expression make the tree. */
  chainDepth = 0;
  /** Whether a constant condition rules out the code being checked, so that a subscript there may be out of range. */
  isUnreachable = false;
  /** Inside the operand of `sizeof` or `decltype`. */
  isUnevaluated = false;
  /** How many calls of `attempt` are open. Their errors are usually dropped, so hints are not worked out for them. */
  attempts = 0;
  /** The local whose initialiser is being checked. There its name means an outer variable, if there is one. */
  initializing: Variable | null = null;
  /** Whether the `vk` namespace has been opened or used, so that its built-ins may come without the prefix. */
  seesVulkanNames = false;
  /** How often the stage that is being compiled has decided what a declaration means. */
  choicesByStage = 0;
  /** Null unless lexical scopes are recorded. */
  readonly closedScopes: ClosedScopes | null;
  /** Errors inside instances of templates, which `attempt` must not drop: no instance is checked twice. */
  private instanceErrors = 0;
  /** A template that needs two more at each level is stopped by this long before the limit on depth. */
  private instanceCount = 0;

  constructor(
    readonly session: Session,
    readonly unit: SourceUnit,
    readonly observer: CheckerObserver | null,
    /** Whether each declaration is inert, by its position, if someone wants to know. */
    readonly inertDeclarations: Map<Position, boolean> | undefined,
  ) {
    this.closedScopes = observer !== null || session.settings.debug.nonSemantic ? new Map() : null;
    this.rules = session.settings.dialect.language;
    this.adaptiveLiterals = this.rules.adaptiveLiterals && this.rules.year <= 2021;
  }

  /** Whether to warn of suspect code. A template's instances would each repeat what its text gives cause for. */
  get lints(): boolean {
    return this.rules.warnsOfSuspectCode && this.instantiations.length === 0;
  }

  /** Reports a diagnostic, with notes on the templates that are being instantiated. */
  report<Details extends unknown[]>(message: Message<Details>, pos: Position, ...details: Details): Report {
    const report = this.session.diagnostics.report(message, pos, ...details);
    for (const instance of this.instantiations.slice(-MAX_INSTANTIATION_NOTES).reverse()) {
      report.note(instance.pos, `in '${instance.name}', instantiated here`);
    }
    return report;
  }

  /** Reports an error in an expression, and gives what stands for that expression. */
  fail<Details extends unknown[]>(message: Message<Details>, pos: Position, ...details: Details): Node {
    this.report(message, pos, ...details);
    return INVALID;
  }

  /** Ends the compile if `amount` is past the limit. */
  enforce(limit: Limit, amount: number, pos: Position): void {
    if (amount > limit.max) this.session.diagnostics.abort(limitExceeded, pos, limit);
  }

  /** Ends the compile if a value of `type` is too large to be built or copied part by part, and reports one whose parts are not known. */
  checkExpandable(type: Type, pos: Position): void {
    if (type.hasSpecializedLength) this.report(uncountableLength, pos, type.name);
    this.enforce(LIMITS.expandedComponents, type.extent, pos);
  }

  /** Runs `work` and drops what it reports. Undefined if that included an error. */
  attempt<T>(work: () => T): T | undefined {
    const diagnostics = this.session.diagnostics;
    const { errorCount } = diagnostics;
    const { instanceErrors } = this;
    const reportCount = diagnostics.reports.length;
    this.attempts++;
    const result = work();
    this.attempts--;
    const failed = diagnostics.errorCount > errorCount;
    if (this.instanceErrors === instanceErrors) {
      diagnostics.reports.length = reportCount;
      diagnostics.errorCount = errorCount;
    }
    return failed ? undefined : result;
  }

  /** Checks the code that runs when `condition` has the value `taken`. */
  branch<S>(condition: Node, taken: boolean, check: (checker: Checker, syntax: S) => Node, syntax: S): Node {
    const { isUnreachable } = this;
    if (condition.kind === Kind.Constant && condition.data.every((value) => Boolean(value) !== taken))
      this.isUnreachable = true;
    const node = check(this, syntax);
    this.isUnreachable = isUnreachable;
    return node;
  }

  /** Runs `work` as if at another place in the file: in `scope`, and in no function. */
  within<T>(scope: SymbolScope, work: () => T): T {
    const { scope: outer, body } = this;
    this.scope = scope;
    this.body = null;
    const result = work();
    this.scope = outer;
    this.body = body;
    return result;
  }

  /** Runs `work` in `scope` to make the instance `name` of a template, which is used at `pos`. */
  instantiating<T>(name: string, pos: Position, scope: SymbolScope, work: () => T): T {
    const { errorCount } = this.session.diagnostics;
    const { isUnevaluated, attempts } = this;
    this.isUnevaluated = false;
    this.attempts = 0;
    const result = this.substituting(name, pos, scope, work);
    this.isUnevaluated = isUnevaluated;
    this.attempts = attempts;
    this.instanceErrors += this.session.diagnostics.errorCount - errorCount;
    return result;
  }

  /** As `instantiating`, for an alias or a signature: an error there only rules out the template that is being tried. */
  substituting<T>(name: string, pos: Position, scope: SymbolScope, work: () => T): T {
    this.enforce(LIMITS.templateDepth, this.instantiations.length + 1, pos);
    this.enforce(LIMITS.templateInstances, ++this.instanceCount, pos);
    this.instantiations.push({ name, pos });
    const result = this.within(scope, work);
    this.instantiations.pop();
    return result;
  }

  /** A new local variable, which needs no declaration. */
  temporary(name: string, type: Type, pos: Position): Variable {
    return new Variable(name, type, Storage.Local, pos);
  }
}
