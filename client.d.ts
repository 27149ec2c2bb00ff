// The types of shader imports. A pattern may have only one `*`, so an import with a query is known by how it ends.

declare module "*.hlsl" {
  const shader: import("./dist/types/plugin/options.js").ShaderModule;
  export const { code, stage, entryPoint, reflection, stages }: typeof shader;
  export default shader;
}

declare module "*&hlsl" {
  export * from "*.hlsl";
  export { default } from "*.hlsl";
}

declare module "*emit=spirv" {
  const shader: import("./dist/types/plugin/options.js").ShaderModule<Uint32Array>;
  export const { code, stage, entryPoint, reflection, stages }: typeof shader;
  export default shader;
}
