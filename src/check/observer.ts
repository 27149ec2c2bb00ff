// What an editor learns from the checker. An ordinary compile has no observer.
import type { Name } from "../base/name.js";
import type { Position } from "../base/position.js";
import type { Path } from "../syntax/ast.js";
import type { Node } from "../tree/nodes.js";
import type { Checker } from "./checker.js";
import type { SymbolScope } from "./scope.js";
import type { Entity, Overload } from "./symbols.js";

/** One name may be told of many times: for each question that the checker asks of it, and each template instance. */
export interface CheckerObserver {
  started(checker: Checker): void;
  /** Whether to check a body that nothing else depends on. */
  wantsBody(overload: Overload): boolean;
  declared(name: Name, entity: Entity, scope: SymbolScope): void;
  /** `path` is the name in a declaration or definition of the function. */
  declaredFunction(path: Path, overload: Overload): void;
  lookedUp(path: Path, entity: Entity | undefined): void;
  /** `object.path`, before the member is looked for. */
  accessed(object: Node, path: Path): void;
  /** The callee of a call that cannot be resolved, since an argument has an error. */
  leftUnresolved(path: Path): void;
  called(name: Name, pos: Position, overload: Overload): void;
  calledIntrinsic(path: Path, call: Node): void;
  /** The checker's current scope, which covers these tokens, is complete. */
  closedScope(start: Position, end: Position): void;
}
