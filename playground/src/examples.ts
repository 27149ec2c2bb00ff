// The shaders in the Example menu. The page opens with the first.
import histogram from "../examples/histogram.hlsl";
import ripples from "../examples/ripples.hlsl";
import skinning from "../examples/skinning.hlsl";
import spheres from "../examples/spheres.hlsl";
import sunset from "../examples/sunset.hlsl";

export const EXAMPLES: readonly { readonly title: string; readonly source: string }[] = [
  { title: "Sunset", source: sunset },
  { title: "Ray marching", source: spheres },
  { title: "Texture ripples", source: ripples },
  { title: "Histogram (compute)", source: histogram },
  { title: "Skinning (vertex)", source: skinning },
];
