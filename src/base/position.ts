/** A token's place, as one integer. `Sources` turns it into a file, line and column when someone asks. */
export type Position = number;

/** For what the compiler made up itself. */
export const NO_POSITION: Position = -1;
