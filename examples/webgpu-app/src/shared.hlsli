static const uint SPARK_COUNT = 256;

enum Kind : uint { Ember, Flash };

struct Spark {
    float3 color;
    float2 position;
    float2 velocity;
    Kind kind;
};

cbuffer Frame : register(b0) {
    float2x2 view;
    float elapsed;
    float size;
};
