// Lights a textured surface. Build it with -DSHADOWS=0 and -DSHADOWS=1.
#include "scene.hlsli"

Texture2D<float4> albedo : register(t2);
SamplerState smooth : register(s3);
Texture2D<float> shadowMap : register(t4);
SamplerComparisonState shadowSampler : register(s5);

float Visibility(float3 place)
{
#if SHADOWS
    float4 projected = mul(shadowProjection, float4(place, 1));
    projected.xyz /= projected.w;
    return shadowMap.SampleCmpLevelZero(shadowSampler, projected.xy * 0.5 + 0.5, projected.z);
#else
    return 1;
#endif
}

float4 main(Surface surface) : SV_Target
{
    float4 base = albedo.Sample(smooth, surface.uv);
    clip(base.a - 0.5);

    float3 normal = normalize(surface.normal);
    float3 light = 0;
    for (uint i = 0; i < lightCount; ++i)
    {
        Light source = lights[i];
        light += source.Illuminate(surface.place, normal);
    }
    return float4(base.rgb * (0.03 + light * Visibility(surface.place)), 1);
}
