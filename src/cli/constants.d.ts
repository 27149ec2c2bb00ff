// The build fills these in.
declare const HLSLANG_VERSION: string;
/** The path of the `hlslang` program, which worker threads run too. */
declare const HLSLANG_PROGRAM: string;
