struct Light { float3 direction; float3 color; };
struct Pixel { float4 position : SV_Position; float2 uv : TEXCOORD0; float3 normal : NORMAL; };

cbuffer Scene : register(b0) { Light light; float cutoff; bool lit; };
Texture2D albedo : register(t1);
Texture2D shadows : register(t2);
SamplerState linearSampler : register(s3);
SamplerComparisonState shadowSampler : register(s4);

float3 shade(Light source, float3 normal)
{
    return source.color * max(dot(normal, source.direction), 0.0);
}

float4 main(Pixel input) : SV_Target
{
    float4 color = albedo.Sample(linearSampler, input.uv);
    if (color.a < cutoff)
        discard;
    float visible = shadows.SampleCmp(shadowSampler, input.uv, input.position.z);
    color.rgb *= lit ? shade(light, input.normal) : float3(1, 1, 1);
    return float4(color.rgb * visible,
                  color.a)
        ;
}
