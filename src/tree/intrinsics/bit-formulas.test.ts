import { expectValues } from "../../../test/support/expressions.js";
import { gpuTest } from "../../../test/support/index.js";

const NONE = 0xffffffff;

gpuTest("counting and finding bits at every width", () => {
  expectValues(`
    countbits(uint3[0 7 0xffffffff]) = uint3[0 3 32]
    countbits(int16_t2[-1 5]) = uint2[16 2]
    countbits(int64_t2[-1 0x100000001]) = uint2[64 2]
    countbits(uint2x2[1 3 7 15]) = uint2x2[1 2 3 4]
    firstbitlow(int3[0 12 -2]) = uint3[${NONE} 2 1]
    firstbitlow(uint16_t2[0 0x8000]) = uint2[${NONE} 15]
    firstbitlow(uint64_t3[0 0x300000000 0x100000004]) = uint3[${NONE} 32 2]
    firstbithigh(uint3[0 12 0xffffffff]) = uint3[${NONE} 3 31]
    firstbithigh(int4[0 -1 -9 12]) = uint4[${NONE} ${NONE} 3 3]
    firstbithigh(uint16_t2[0 0xffff]) = uint2[${NONE} 15]
    firstbithigh(int16_t3[-1 -9 256]) = uint3[${NONE} 3 8]
    firstbithigh(uint64_t3[0 0x300000001 5]) = uint3[${NONE} 33 2]
    firstbithigh(int64_t3[-1 -4294967297 -9]) = uint3[${NONE} 32 3]
    reversebits(uint2[1 6]) = uint2[0x80000000 0x60000000]
    reversebits(int[1]) = int[-2147483648]
    reversebits(uint16_t2[1 0x00f0]) = uint16_t2[0x8000 0x0f00]
    reversebits(uint64_t2[1 0x300000000]) = uint64_t2[0x8000000000000000 0xc0000000]
  `);
});

gpuTest("casts of bits", () => {
  expectValues(`
    asuint(float2x2[1 -2 0 inf]) = uint2x2[0x3f800000 0xc0000000 0 0x7f800000]
    asuint(int[-1]) = uint[0xffffffff]
    asuint(1.0) = uint[0x3f800000]
    asint(float[-2]) = int[-1073741824]
    asfloat(uint2[0x3f800000 0xc0000000]) = float2[1 -2]
    asfloat(0xbf800000) = float[-1]
    asuint(asfloat(uint[0x7fc00001])) = uint[0x7fc00001]
    asuint16(half2[1 -2]) = uint16_t2[0x3c00 0xc000]
    asint16(half[-2]) = int16_t[-16384]
    asfloat16(uint16_t[0x3800]) = half[0.5]
    asdouble(uint2[0 0], uint2[0x3ff00000 0xc0040000]) = double2[1 -2.5]
    uint2 low, high; asuint(double2[0.1 -2], low, high); uint4(low, high) = uint4[0x9999999a 0 0x3fb99999 0xc0000000]
    f32tof16(float3[1 -2 inf]) = uint3[0x3c00 0xc000 0x7c00]
    f16tof32(uint2x2[0x3c00 0xffffc000 0 0x3800]) = float2x2[1 -2 0 0.5]
  `);
});

gpuTest("packed bytes", () => {
  expectValues(`
    pack_u8(uint4[1 2 0x103 255]) = uint[0xff030201]
    pack_s8(int16_t4[-1 2 -3 4]) = uint[0x04fd02ff]
    pack_clamp_u8(int4[-5 2 300 255]) = uint[0xffff0200]
    pack_clamp_s8(int4[-500 -2 300 1]) = uint[0x017ffe80]
    unpack_u8u32(uint[0xff030201]) = uint4[1 2 3 255]
    unpack_s8s32(uint[0xff038001]) = int4[1 -128 3 -1]
    unpack_u8u16(uint[0xff030201]) = uint16_t4[1 2 3 255]
    unpack_s8s16(uint[0xff038001]) = int16_t4[1 -128 3 -1]
    dot4add_u8packed(uint[0xff000201], uint[0x02000304], uint[5]) = uint[525]
    dot4add_i8packed(uint[0xff000201], uint[0x02000304], int[5]) = int[13]
    dot2add(half2[1000 2], half2[1000 3], float[0.5]) = float[1000006.5]
    msad4(uint[0xa100b2c3], uint2[0xd7b0c372 0x4f57c2a3], uint4[1 2 3 4]) = uint4[153 6 92 113]
    AddUint64(uint4[0xffffffff 1 2 3], uint4[2 5 4 5]) = uint4[1 7 6 8]
    D3DCOLORtoUBYTE4(float4[1 0.5 0 0.25]) = int4[0 127 255 63]
  `);
});
