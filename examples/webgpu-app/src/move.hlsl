#include "shared.hlsli"

RWStructuredBuffer<Spark> sparks : register(u0);

[numthreads(64, 1, 1)]
void main(uint index : SV_DispatchThreadID)
{
    Spark spark = sparks[index];
    spark.position += spark.velocity * elapsed;
    // A spark that has left the box turns back.
    spark.velocity = select(abs(spark.position) > 1, -sign(spark.position) * abs(spark.velocity), spark.velocity);
    sparks[index] = spark;
}
