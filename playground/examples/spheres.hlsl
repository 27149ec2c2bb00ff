// Ray marching with HLSL 2021's templates. The light follows the pointer.
float2 resolution;
float2 mouse;
float time;

struct Sphere
{
    float3 center;
    float radius;

    float Distance(float3 p) { return distance(p, center) - radius; }
};

template <typename T>
T Blend(T a, T b, float width)
{
    T h = saturate(0.5 + 0.5 * (b - a) / width);
    return lerp(b, a, h) - width * h * (1 - h);
}

float Scene(float3 p)
{
    Sphere large = { 0, 0, 0, 0.8 };
    Sphere small = { 1.3 * cos(time), 0.4 * sin(2 * time), 0.6 * sin(time), 0.4 };
    return Blend(large.Distance(p), small.Distance(p), 0.5);
}

float4 main(float4 position : SV_Position) : SV_Target
{
    float3 ray = normalize(float3((position.xy - resolution / 2) / resolution.y, 1.5));
    float3 p = float3(0, 0, -4);
    for (int i = 0; i < 48 && p.z < 4; i++)
    {
        float gap = Scene(p);
        if (gap < 0.002)
        {
            float2 e = float2(0.01, 0);
            float3 normal = normalize(float3(Scene(p + e.xyy), Scene(p + e.yxy), Scene(p + e.yyx)) - gap);
            float3 light = normalize(float3(mouse / resolution * 2 - 1, -1));
            float rim = pow(saturate(1 + dot(ray, normal)), 3);
            return float4(float3(0.3, 0.7, 1) * (0.12 + saturate(dot(normal, light))) + rim * 0.5, 1);
        }
        p += ray * gap;
    }
    return float4(0.05, 0.06, 0.12, 1);
}
