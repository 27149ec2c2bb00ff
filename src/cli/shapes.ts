// Keeps V8 from throwing away optimized code, in the processes that are ours alone and that compile much.
//
// V8 takes a field for constant until it is first changed, and it drops a hidden class when a full collection finds no
// instance, as between two compiles. Either discards all the code that relied on it. So we make a specimen of each
// class, change each of its fields, and keep it.

/** A class, and the fields that its constructor stores, in order. */
export type ClassFields = readonly [make: new (...args: object[]) => object, fields: readonly string[]];

type Specimen = Record<string, number>;

const specimens: Specimen[] = [];

export function settleShapes(): void {
  if (specimens.length === 0) specimens.push(...HLSLANG_CLASSES().map(specimenOf));
}

/** An object with the hidden class of the class's instances, which holds nothing. */
export function specimenOf([make, fields]: ClassFields): Specimen {
  let specimen: Specimen = {};
  // Only `new` gives that hidden class. A setter stops the constructor at its first field, before it has any effect.
  Object.defineProperty(make.prototype, fields[0], {
    configurable: true,
    set(this: Specimen) {
      specimen = this;
      throw specimen;
    },
  });
  try {
    new make({}, {});
  } catch {
    // It was stopped.
  }
  delete make.prototype[fields[0]];
  for (const field of fields) {
    specimen[field] = 0;
    specimen[field] = 1;
  }
  return specimen;
}
