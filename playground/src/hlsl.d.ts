// The build bundles an example as its text.
declare module "*.hlsl" {
  const text: string;
  export default text;
}
