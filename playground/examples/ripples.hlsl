// The preview gives every Texture2D a checkerboard, and every input a texture coordinate.
Texture2D Board : register(t0);
SamplerState Linear : register(s0);

cbuffer Frame : register(b0)
{
    float2 resolution;
    float time;
};

float4 main(float2 uv : TEXCOORD0) : SV_Target
{
    float2 p = (uv - 0.5) * float2(resolution.x / resolution.y, 1);
    float wave = sin(length(p) * 30 - time * 3) * exp(-2 * length(p));
    return float4(Board.Sample(Linear, p * (1 + 0.1 * wave)).rgb * (1 + 0.4 * wave), 1);
}
