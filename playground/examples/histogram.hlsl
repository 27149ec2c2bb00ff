// A histogram of brightness: each group counts in shared memory, then adds its counts to the buffer.
Texture2D<float4> Image;
RWStructuredBuffer<uint> Bins;

groupshared uint counts[64];

[numthreads(8, 8, 1)]
void main(uint3 pixel : SV_DispatchThreadID, uint thread : SV_GroupIndex)
{
    counts[thread] = 0;
    GroupMemoryBarrierWithGroupSync();

    float brightness = dot(Image[pixel.xy].rgb, float3(0.2126, 0.7152, 0.0722));
    InterlockedAdd(counts[uint(saturate(brightness) * 63)], 1);
    GroupMemoryBarrierWithGroupSync();

    InterlockedAdd(Bins[thread], counts[thread]);
}
