// The build fills these in.
declare const HLSLANG_VERSION: string;
/** Of the command's bundle. */
declare const HLSLANG_DIGEST: string;
/** The path of the `hlslang` program, which worker threads run too. */
declare const HLSLANG_PROGRAM: string;
/** The classes in the command's bundle. */
declare function HLSLANG_CLASSES(): import("./shapes.js").ClassFields[];
/** How many shell clients can wait for the resident compiler at once. */
declare const HLSLANG_SLOTS: number;
