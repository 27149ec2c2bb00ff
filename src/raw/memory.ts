// glslang's loads and stores. A struct or array changes its layout in memory, a part at a time.

import { Memory } from "../generate/memory.js";
import { Place } from "../generate/places.js";
import type { Inst } from "../ir/instruction.js";
import { isAggregate } from "../tree/categories.js";
import { TypeKind, vectorType } from "../tree/types.js";

export class RawMemory extends Memory {
  /** Nothing resolves a resource in this module, so only a global can be coherent. */
  override noteCoherence(): void {}

  /** The type of a swizzle is declared before the vector is loaded. */
  protected override readMemory(place: Place): Inst {
    this.enterLane(place);
    if (place.lanes) this.generator.type(vectorType(place.type.scalar, place.lanes.length));
    return super.readMemory(place);
  }

  /** A single lane's index is declared as a constant, though the extraction takes a literal. */
  protected override readValue(place: Place): Inst {
    if (place.lanes?.length === 1) this.generator.constants.uint(place.lanes[0]);
    return super.readValue(place);
  }

  protected override readsByParts(): boolean {
    return true;
  }

  protected override copiesByParts(): boolean {
    return true;
  }

  /** Each part's access chain starts from the pointer to the whole. */
  protected override store(whole: Place, value: Inst): void {
    const { generator } = this;
    const { type } = whole;
    if (value.type === whole.held || !isAggregate(type)) {
      super.store(whole, value);
      return;
    }
    const target = new Place([this.pointerTo(whole)], true, type);
    target.alignment = whole.alignment;
    for (let i = 0; i < target.held.count; i++) {
      const part = generator.extract(value, i);
      const partType = type.kind === TypeKind.Struct ? type.fields[i].type : type.element;
      this.write(target.part(generator.constants.int(i), partType), part);
    }
  }
}
