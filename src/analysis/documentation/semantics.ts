// A line on each system value.

/** They mean nothing to the compiler, but are what most shaders call their vertex data. */
export const USUAL_SEMANTICS = "POSITION NORMAL TANGENT BINORMAL TEXCOORD COLOR BLENDINDICES BLENDWEIGHT".split(" ");

const SEMANTICS: Readonly<Record<string, string>> = {
  SV_POSITION: "The vertex's position in clip space. A pixel shader reads the pixel's position in the render target.",
  SV_TARGET: "The colour that is written to the render target with this index.",
  SV_CLIPDISTANCE: "Distances to clip planes. The part of a primitive where one is negative is cut away.",
  SV_CULLDISTANCE: "Distances to cull planes. A primitive is dropped if one is negative at all its vertices.",
  SV_VERTEXID: "The index of the vertex.",
  SV_INSTANCEID: "The index of the instance.",
  SV_STARTVERTEXLOCATION: "The draw's first vertex, or the base vertex of an indexed draw.",
  SV_STARTINSTANCELOCATION: "The draw's first instance.",
  SV_VIEWID: "The index of the view in multiview rendering.",
  SV_PRIMITIVEID: "The index of the primitive in the draw.",
  SV_RENDERTARGETARRAYINDEX: "The layer of the render target that the primitive is drawn to.",
  SV_VIEWPORTARRAYINDEX: "The viewport that the primitive is drawn in.",
  SV_SHADINGRATE: "How many pixels one run of the pixel shader covers.",
  SV_CULLPRIMITIVE: "Whether the mesh shader drops this primitive.",
  SV_OUTPUTCONTROLPOINTID: "The index of the control point that this run of the hull shader writes.",
  SV_GSINSTANCEID: "The index of this instance of the geometry shader.",
  SV_TESSFACTOR: "How finely each edge of the patch is divided.",
  SV_INSIDETESSFACTOR: "How finely the inside of the patch is divided.",
  SV_DOMAINLOCATION: "Where in the patch the new vertex lies.",
  SV_ISFRONTFACE: "Whether the triangle faces the viewer.",
  SV_SAMPLEINDEX: "The index of the sample. Reading it runs the pixel shader once for each sample.",
  SV_COVERAGE: "A bit for each sample that the primitive covers, or that the shader keeps.",
  SV_INNERCOVERAGE: "Whether the primitive covers the whole pixel, under conservative rasterization.",
  SV_BARYCENTRICS: "The weights of the triangle's three vertices at this pixel.",
  SV_DEPTH: "The depth that is tested and written in place of the rasterizer's.",
  SV_DEPTHGREATEREQUAL: "As SV_Depth, with the promise that it is no less than the rasterizer's.",
  SV_DEPTHLESSEQUAL: "As SV_Depth, with the promise that it is no greater than the rasterizer's.",
  SV_STENCILREF: "The reference value of this pixel's stencil test.",
  SV_DISPATCHTHREADID: "The thread's coordinates in the whole dispatch.",
  SV_GROUPID: "The coordinates of the thread's group in the dispatch.",
  SV_GROUPTHREADID: "The thread's coordinates in its group.",
  SV_GROUPINDEX: "The thread's place in its group, as one number.",
};

/** `semantic` may be in any case, and have an index. */
export function semanticDocumentation(semantic: string): string | undefined {
  return SEMANTICS[semantic.toUpperCase().replace(/\d+$/, "")];
}
