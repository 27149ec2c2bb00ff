// What lit.vert.hlsl and lit.frag.hlsl share.
#pragma once

struct Light
{
    float3 position;
    float range;
    float3 color;

    float3 Illuminate(float3 place, float3 normal)
    {
        float3 toLight = position - place;
        float falloff = saturate(1 - length(toLight) / range);
        return color * falloff * falloff * saturate(dot(normal, normalize(toLight)));
    }
};

cbuffer Scene : register(b0)
{
    float4x4 viewProjection;
    float4x4 shadowProjection;
    Light lights[4];
    uint lightCount;
};

struct Surface
{
    float4 clip : SV_Position;
    float3 place : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD0;
};
