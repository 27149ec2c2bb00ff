// Turns the source's names into WGSL identifiers that clash with nothing.
import { TEXEL_FORMATS } from "./formats.js";
import { OPERATIONS } from "./operation-table.js";

const KEYWORDS =
  "alias break case const const_assert continue continuing default diagnostic discard else enable false fn for if " +
  "let loop override requires return struct switch true var while " +
  "NULL Self abstract active alignas alignof as asm asm_fragment async attribute auto await become binding_array " +
  "cast catch class co_await co_return co_yield coherent column_major common compile compile_fragment concept " +
  "const_cast consteval constexpr constinit crate debugger decltype delete demote demote_to_helper do dynamic_cast " +
  "enum explicit export extends extern external fallthrough filter final finally friend from fxgroup get goto " +
  "groupshared highp impl implements import inline instanceof interface layout lowp macro macro_rules match mediump " +
  "meta mod module move mut mutable namespace new nil noexcept noinline nointerpolation non_coherent noncoherent " +
  "noperspective null nullptr of operator package packoffset partition pass patch pixelfragment precise precision " +
  "premerge priv protected pub public readonly ref regardless register reinterpret_cast require resource restrict " +
  "self set shared sizeof smooth snorm static static_assert static_cast std subroutine super target template this " +
  "thread_local throw trait try type typedef typeid typename typeof union unless unorm unsafe unsized use using " +
  "varying virtual volatile wgsl where with writeonly yield";

/** A declaration may hide these, and the functions of the operation table, but the generated code needs them. */
const PREDECLARED =
  "array atomic ptr bool f16 f32 i32 u32 sampler sampler_comparison function private workgroup uniform storage read " +
  "write read_write bitcast frexp select arrayLength saturate transpose storageBarrier workgroupBarrier " +
  "workgroupUniformLoad";

/** The families of types and functions that the generated code needs too. */
const PREDECLARED_FAMILIES = [
  /^vec\d[fhiu]?$/,
  /^mat\dx\d[fh]?$/,
  /^texture_(?:\dd|cube|depth|storage|multisampled)/,
  /^texture(?:Barrier|Dimensions|Load|Store|Gather|Num|Sample)/,
  /^(?:atomic|subgroup|quad)[A-Z]/,
];

const RESERVED: ReadonlySet<string> = new Set(KEYWORDS.split(" "));

const NEEDED: ReadonlySet<string> = new Set([
  ...PREDECLARED.split(" "),
  ...Array.from(OPERATIONS.values(), ({ name }) => name),
  ...TEXEL_FORMATS.map(({ name }) => name),
]);

export class Names {
  /** Each name in use, with the last number that was put after it. */
  private readonly taken = new Map<string, number>();
  private readonly locals: string[] = [];

  /** A struct's members cannot hide anything, so they need only avoid the keywords. */
  constructor(private readonly ofMembers = false) {}

  unique(wanted: string): string {
    const stem = this.taken.has(wanted) ? wanted : this.legal(wanted);
    let count = this.taken.get(stem);
    let name = stem;
    if (count !== undefined) {
      do name = `${stem}${stem.endsWith("_") ? "" : "_"}${++count}`;
      while (this.taken.has(name));
      this.taken.set(stem, count);
    }
    this.taken.set(name, 0);
    return name;
  }

  /** A name for use inside the current function. */
  local(wanted: string): string {
    const name = this.unique(wanted);
    this.locals.push(name);
    return name;
  }

  /** Lets the next function use the same names. */
  forgetLocals(): void {
    for (const name of this.locals.splice(0)) this.taken.delete(name);
  }

  private legal(wanted: string): string {
    let name = wanted;
    if (!/^[A-Za-z]\w*$/.test(name)) {
      name = name.replace(/\P{XID_Continue}+/gu, "_").replace(/^_+|_+$/g, "");
      if (!/^\p{XID_Start}/u.test(name)) name = `v${name}`;
    }
    const wouldHide = !this.ofMembers && (NEEDED.has(name) || PREDECLARED_FAMILIES.some((family) => family.test(name)));
    return RESERVED.has(name) || wouldHide ? `${name}_` : name;
  }
}
