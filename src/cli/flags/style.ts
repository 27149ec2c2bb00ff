// Whose command line is this? Only a flag that a peer's every build has, or that stands in for one, says so.
import type { Style } from "../command.js";

/** Which flags are tried first where two compilers give one spelling different meanings. */
export type FlagConvention = Style | "dxc-like";

const DXC_MARK = /^[-/](spirv$|P$|T$|T[= ]?(.s|lib)_\d)/;
const GLSLC_MARK = /^(-f(shader-stage|entry-point)|--target-env=|-x[gh]lsl|-c$)/;
const GLSLANG_MARK = /^(-[VG](100)?|--client|--target-env)$/;

/** These name no compiler, but whoever writes them means `-E main` and `-D NAME` as DXC does. */
const DXC_HABIT = /^[-/](F[ochie]$|HV$|Z(i|p[rc])$|Gis$|O[123]$|f(spv|vk)-|enable-16bit-types$)|^-(F[och]|HV)/;

export function conventionOf(argv: readonly string[]): FlagConvention {
  let isGlslc = false;
  let isGlslang = false;
  for (let i = 0; i < argv.length; i++) {
    const word = argv[i];
    if (word[0] !== "-" && word[0] !== "/") continue;
    if (DXC_MARK.test(word)) return "dxc";
    isGlslc ||= GLSLC_MARK.test(word) || (word === "-x" && /^[gh]lsl$/.test(argv[i + 1]));
    isGlslang ||= GLSLANG_MARK.test(word);
  }
  if (isGlslc) return "glslc";
  if (isGlslang) return "glslang";
  if (argv.some((word) => DXC_HABIT.test(word))) return "dxc-like";
  return argv.includes("-D") ? "glslang" : "plain";
}
