// Traces a variable of the IR, which a pass may have made or retyped, back to the resource that the source declares.

import type { Session } from "../base/session.js";
import type { ResourceOptions } from "../base/webgpu.js";
import { Decoration, ImageFormat } from "../grammar/enums.generated.js";
import type { Inst } from "../ir/instruction.js";
import type { IrType } from "../ir/types.js";
import { CHANNEL_SCALARS, formatFor, TEXEL_FORMATS, type TexelFormat } from "./formats.js";
import * as messages from "./messages.js";
import type { DeclaredResources, WgslBinding } from "./output.js";
import { checkResourceOptions } from "./resource-options.js";
import { type ResourceSlots, type Slots, slotsOf, UNBOUND } from "./slots.js";
import { structName } from "./types.js";
import { decorationOf } from "./unit.js";

/** What the reflection says of how a variable came from its resource. */
export type ResourceOrigin = Pick<WgslBinding, "element" | "texelFormat" | "textureDimension">;

export const sourceNameOf = (variable: Inst): string => variable.details?.name || structName(variable.type.element);

export class Origins {
  readonly slots: Slots;
  private readonly options: ReadonlyMap<string, ResourceOptions>;
  private readonly origins = new Map<Inst, ResourceOrigin>();
  /** The array that each variable is an element of. */
  private readonly arrays = new Map<Inst, Inst>();

  constructor(
    private readonly session: Session,
    declarations: DeclaredResources,
  ) {
    this.options = checkResourceOptions(session, declarations);
    this.slots = slotsOf(
      declarations,
      (name) => this.options.get(name) ?? {},
      session.settings.dialect.bindings.registerBlocks,
    );
  }

  of(variable: Inst): ResourceOrigin {
    return this.origins.get(variable) ?? {};
  }

  note(variable: Inst, origin: ResourceOrigin): void {
    this.origins.set(variable, { ...this.of(variable), ...origin });
  }

  noteElement(variable: Inst, array: Inst, element: number): void {
    this.arrays.set(variable, array);
    this.note(variable, { element });
  }

  resourceOf(variable: Inst): ResourceSlots {
    const whole = this.arrays.get(variable) ?? variable;
    const set = decorationOf(whole.details, Decoration.DescriptorSet) ?? 0;
    const binding = decorationOf(whole.details, Decoration.Binding) ?? UNBOUND;
    return this.slots.find(set, binding, sourceNameOf(whole), structName(whole.type.element));
  }

  optionsOf(variable: Inst): ResourceOptions {
    return (this.options.size > 0 && this.options.get(this.resourceOf(variable).name)) || {};
  }

  /** Ends the compile, because the shader's use of the resource rules out what the user asked for. */
  refuseOption(variable: Inst, option: keyof ResourceOptions, reason: string): never {
    const { diagnostics } = this.session;
    const { name } = this.resourceOf(variable);
    return diagnostics.abort(messages.badResourceOption, diagnostics.current, name, option, reason);
  }

  /** Of a storage texture or typed buffer, whose type is `image`. */
  formatOf(variable: Inst, image: IrType): TexelFormat {
    const { scalar } = image.element;
    const given = this.optionsOf(variable).format;
    const format = TEXEL_FORMATS.find(({ name }) => name === given);
    if (!format) return formatFor(image.image?.format ?? ImageFormat.Unknown, scalar);
    if (CHANNEL_SCALARS[format.encoding] === scalar) return format;
    return this.refuseOption(variable, "format", `'${given}' does not hold its element type`);
  }
}
