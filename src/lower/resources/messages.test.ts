import { pinMessages } from "../../../test/support/index.js";
import * as messages from "./messages.js";

const pixel = (globals, body) => `${globals}\nfloat4 main() : SV_Target { ${body}; return 0; }`;

pinMessages(messages, {
  incompleteAccess: [
    pixel("Texture2D t;", "t.mips[1]"),
    "'Texture2D<float4>.mips' needs a subscript, or a resource type to convert to",
  ],
  copiedRayQuery: [
    pixel("", "RayQuery<0> pair[2]; RayQuery<0> q = pair[1]"),
    "a 'RayQuery' can only be returned from one local, or copied to a new local if neither is assigned again",
  ],
  unknownFormat: [pixel('[[vk::image_format("rgb9")]] RWBuffer<float> b;', "b[0] = 1"), "unknown image format 'rgb9'"],
  unsuitableFormat: [
    pixel('[[vk::image_format("r32ui")]] RWBuffer<float> b;', "b[0] = 1"),
    "the image format 'r32ui' cannot hold 'float'",
  ],
  unsizedStructArray: [
    pixel("struct S { RWBuffer<int> b; }; S all[];", "all[0].b[0] = 1"),
    "'all' holds structs of resources, so it needs a size",
  ],
  untypedSampler: [
    pixel("sampler g;", "sampler s = g; tex2D(s, 0); tex3D(s, 0)"),
    "a sampler for 'tex2D' and its kin must be a global, or be used in no other way",
  ],
  indirectAtomic: [
    pixel("RWByteAddressBuffer g;", "RWByteAddressBuffer b = g; b.InterlockedAdd64(0, 1)"),
    "this atomic operation needs its buffer to be a global",
    { optimization: "raw" },
  ],
});
