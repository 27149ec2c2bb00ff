import { getSystemErrorMap } from "node:util";

export const enum Status {
  Success = 0,
  /** The command line is wrong. */
  Usage = 1,
  /** A shader has errors, or a file cannot be read or written. */
  Failed = 2,
}

/** The higher exit status is the worse one. */
export const worseOf = (a: Status, b: Status): Status => Math.max(a, b);

/** A refusal that is not about a line of a shader. One without a message only sets the status. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly status: Status = Status.Usage,
  ) {
    super(message);
  }
}

export function describeFailure(thrown: unknown): { message: string; text: string; status: Status } {
  const isKnown = thrown instanceof Failure;
  const message = isKnown ? thrown.message : `internal error, which is a fault in hlslang: ${thrown}`;
  return { message, text: message && `hlslang: error: ${message}\n`, status: isKnown ? thrown.status : Status.Failed };
}

/** Runs a file operation, and puts its failure in plain words. */
export function withFile<Result>(verb: "read" | "write", what: string, operation: () => Result): Result {
  try {
    return operation();
  } catch (thrown) {
    const { errno = 0, code, message } = thrown as NodeJS.ErrnoException;
    const cause = code === "EISDIR" ? "it is a folder" : (getSystemErrorMap().get(errno)?.[1] ?? message);
    throw new Failure(`cannot ${verb} ${what}: ${cause}`, Status.Failed);
  }
}
