// Ridges under a setting sun. Change anything: the picture follows.
cbuffer Frame
{
    float2 resolution;
    float time;
};

float Ridge(float x, float seed)
{
    float height = 0;
    for (int octave = 1; octave <= 4; octave++)
    {
        float frequency = exp2(octave) * 1.13;
        height += sin(x * frequency + seed * octave) / frequency;
    }
    return height * 0.11;
}

float4 main(float4 position : SV_Position) : SV_Target
{
    float2 p = (position.xy - resolution / 2) / resolution.y;
    float3 color = lerp(float3(0.2, 0.14, 0.42), float3(1, 0.56, 0.34), p.y * 1.4 + 0.7);

    float sun = distance(p, float2(0.3, -0.12));
    color += float3(1, 0.8, 0.5) * (smoothstep(-0.125, -0.12, -sun) + 0.4 * exp(-5 * sun));

    for (int layer = 1; layer <= 4; layer++)
    {
        float top = 0.1 * layer - 0.06 + Ridge(p.x + time * 0.02 * layer, layer * 2.4);
        float3 rock = lerp(float3(0.82, 0.4, 0.42), float3(0.09, 0.07, 0.2), layer / 4.0);
        color = lerp(color, rock, saturate((p.y - top) * resolution.y));
    }
    return float4(color, 1);
}
