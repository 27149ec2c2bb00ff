struct Vertex { float4 position : SV_Position; float clip : SV_ClipDistance0; };

float4x4 bones[2];
static const float scales[2] = { 1.0, 0.5 };

void accumulate(inout float4 sum, float4 term, const float weight)
{
    sum += term * weight;
}

Vertex main(float3 position : POSITION, float2 weights : WEIGHTS, uint id : SV_VertexID)
{
    Vertex result = (Vertex)0;
    [unroll] for (int i = 0; i < 2; i++)
        accumulate(result.position, mul(float4(position, 1), bones[i]), weights[i]);
    float2x2 turn = float2x2(weights, weights.yx);
    result.clip = determinant(turn) * scales[id & 1];
    return result;
}
