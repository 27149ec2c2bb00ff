import hlsl from "hlslang/vite";

export default { plugins: [hlsl()] };
