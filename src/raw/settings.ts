// The settings that glslang's `-Od` implies.
import type { Settings } from "../base/settings.js";

export function rawSettings(settings: Settings): Settings {
  const { dialect } = settings;
  const intrinsics = { ...dialect.intrinsics, nanAwareByDefault: false };
  const bindings = { ...dialect.bindings, bindDeadCode: false };
  return { ...settings, keepInterface: true, dialect: { ...dialect, intrinsics, bindings } };
}
