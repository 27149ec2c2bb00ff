// Ridges under a setting sun. Change anything: the picture follows.
cbuffer Frame
{
    float2 resolution;
    float time;
};

static const float3 Night = float3(0.2, 0.14, 0.42);
static const float3 Glow = float3(1, 0.54, 0.4);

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
    float3 color = lerp(Night, Glow, p.y * 1.4 + 0.7);

    float sun = distance(p, float2(0.3, -0.12));
    color += Glow * (saturate(30 - 240 * sun) + 0.4 * exp(-5 * sun));

    for (int layer = 1; layer <= 4; layer++)
    {
        float x = p.x + time * 0.02 * layer;
        float top = 0.1 * layer - 0.06 + Ridge(x, layer * 2.4);
        float3 rock = lerp(Glow * 0.8, Night * 0.4, layer / 4.0);
        color = lerp(color, rock, saturate((p.y - top) * resolution.y));
    }
    return float4(color, 1);
}
