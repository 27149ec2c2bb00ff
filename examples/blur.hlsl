// One direction of a Gaussian blur. Each group reads its row of texels once, into shared memory.
#ifndef RADIUS
#define RADIUS 4
#endif
#define GROUP_SIZE 64

cbuffer Blur : register(b0)
{
    int2 direction;
    float sigma;
};

Texture2D<float4> source : register(t1);
[[vk::image_format("rgba16f")]] RWTexture2D<float4> target : register(u2);

groupshared float4 row[GROUP_SIZE + 2 * RADIUS];

[numthreads(GROUP_SIZE, 1, 1)]
void main(uint3 group : SV_GroupID, uint lane : SV_GroupIndex)
{
    int2 size;
    source.GetDimensions(size.x, size.y);
    int2 start = direction * int(group.x * GROUP_SIZE) + direction.yx * int(group.y);

    for (uint i = lane; i < GROUP_SIZE + 2 * RADIUS; i += GROUP_SIZE)
        row[i] = source[clamp(start + direction * (int(i) - RADIUS), 0, size - 1)];
    GroupMemoryBarrierWithGroupSync();

    float4 sum = 0;
    float total = 0;
    [unroll] for (int offset = -RADIUS; offset <= RADIUS; ++offset)
    {
        float weight = exp(-(offset * offset) / (2 * sigma * sigma));
        sum += weight * row[lane + RADIUS + offset];
        total += weight;
    }
    target[start + direction * int(lane)] = sum / total;
}
