#include "shared.hlsli"

StructuredBuffer<Spark> sparks : register(t0);

struct Varyings {
    float4 position : SV_Position;
    float2 corner : TEXCOORD0;
    float4 color : COLOR;
};

Varyings vertexMain(float2 corner : POSITION, uint instance : SV_InstanceID)
{
    Spark spark = sparks[instance];
    float radius = spark.kind == Flash ? 2 * size : size;
    Varyings result = { float4(mul(view, spark.position + corner * radius), 0, 1), corner, float4(spark.color, 1) };
    return result;
}

// The inputs are matched by semantic, so their order and widths may differ from the vertex shader's.
float4 pixelMain(nointerpolation float3 color : COLOR, float2 corner : TEXCOORD0) : SV_Target
{
    clip(1 - length(corner));
    return float4(color, 1);
}
