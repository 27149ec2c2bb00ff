// Places one instance of a mesh in the scene.
#include "scene.hlsli"

StructuredBuffer<float4x4> instances : register(t1);

Surface main(float3 position : POSITION, float3 normal : NORMAL, float2 uv : TEXCOORD0, uint instance : SV_InstanceID)
{
    float4x4 model = instances[instance];
    Surface surface;
    surface.place = mul(model, float4(position, 1)).xyz;
    surface.clip = mul(viewProjection, float4(surface.place, 1));
    surface.normal = mul((float3x3)model, normal);
    surface.uv = uv;
    return surface;
}
