ByteAddressBuffer samples : register(t0);
RWByteAddressBuffer bins : register(u1);
RWStructuredBuffer<uint> rejected : register(u2);
RWTexture2D<float> preview : register(u3);
groupshared uint total;

[numthreads(8, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    uint2 pair = samples.Load2(id.x * 8);
    switch (pair.x) {
    case 0:
        rejected[rejected.DecrementCounter()] = id.x;
        return;
    case 1:
        pair.y++;
    default:
        bins.InterlockedAdd(pair.y * 4, 1);
        break;
    }
    InterlockedMax(total, pair.y);
    GroupMemoryBarrierWithGroupSync();
    preview[id.xy] = total;
}
