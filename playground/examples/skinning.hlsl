// A vertex shader that blends four bones. The Reflection tab has its inputs and offsets.
cbuffer Camera : register(b0)
{
    float4x4 viewProjection;
};

StructuredBuffer<float3x4> Bones : register(t1);

struct Vertex
{
    float3 position : POSITION;
    uint4 bones : BLENDINDICES;
    float4 weights : BLENDWEIGHT;
};

float4 main(Vertex vertex) : SV_Position
{
    float3 world = 0;
    [unroll]
    for (int i = 0; i < 4; i++)
        world += mul(Bones[vertex.bones[i]], float4(vertex.position, 1)) * vertex.weights[i];
    return mul(viewProjection, float4(world, 1));
}
