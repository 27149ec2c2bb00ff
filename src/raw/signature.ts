// The stage variables that glslang declares before its legalizer has removed the ones that connect to nothing.
import { hasWorkgroup } from "../base/stage.js";
import { builtInPort } from "../lower/entry/built-ins.js";
import { type DeclaredValue, Port, type PortRole, Route } from "../lower/entry/port.js";
import { type Leaf, StageSignature } from "../lower/entry/signature.js";
import { type Inherited, Splitter } from "../lower/entry/split.js";
import { Storage, Variable } from "../tree/declarations.js";
import { TypeKind } from "../tree/types.js";

export class RawSignature extends StageSignature {
  override createSplitter(root: DeclaredValue, role: PortRole): Splitter {
    return new RawSplitter(this, root, role);
  }

  /** Nothing is written to the unused distances. */
  protected override placeDistance(port: Port, offset: number): void {
    super.placeDistance(port, offset, 0);
  }
}

class RawSplitter extends Splitter {
  /** Which element of the parameter is being split, if it is an array of structs. */
  private element = -1;

  /** An empty struct is copied through a variable that is no part of the interface. */
  override split(part: DeclaredValue, path: string, outer: Inherited): Port {
    const { name, type, pos } = part;
    if (part !== this.root || type.kind !== TypeKind.Struct || type.fields.length > 0)
      return super.split(part, path, outer);
    const { vertices, output } = this.role;
    const whole = vertices ? this.signature.types.array(type, vertices) : type;
    return new Port(
      Route.Whole,
      type,
      vertices,
      new Variable(name, whole, output ? Storage.Output : Storage.Input, pos),
    );
  }

  protected override splitElement(element: DeclaredValue, path: string, index: number, inherited: Inherited): Port {
    if (path === this.root.name) this.element = index;
    return super.splitElement(element, path, index, inherited);
  }

  /** A built-in inside an array of structs is an array too. */
  protected override builtIn(leaf: Leaf, isMember: boolean): Port | undefined {
    const port = builtInPort(this.signature, leaf, isMember, this.element < 0 ? 0 : this.root.type.length);
    if (port && !this.role.vertices && port.route !== Route.Distances) port.element = this.element;
    return port;
  }

  /** Even a stage with workgroups gets variables for ordinary data. */
  protected override hasLocation(leaf: Leaf): boolean {
    return super.hasLocation(leaf) || hasWorkgroup(this.signature.stage);
  }
}
