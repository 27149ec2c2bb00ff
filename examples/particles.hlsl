// Moves particles one step, and lists those that are still alive. Uses HLSL 2021's templates and bit-fields.
struct Particle
{
    float3 position;
    float age;
    float3 velocity;
    uint bounces : 8;
    uint material : 24;
};

struct Step
{
    float3 gravity;
    float seconds;
    float lifetime;
    uint count;
};

[[vk::push_constant]] Step frame;
RWStructuredBuffer<Particle> particles;
AppendStructuredBuffer<uint> alive;

template <typename T>
T Advance(T value, T rate)
{
    return value + rate * frame.seconds;
}

[numthreads(64, 1, 1)]
void main(uint index : SV_DispatchThreadID)
{
    if (index >= frame.count)
        return;

    Particle particle = particles[index];
    particle.velocity = Advance(particle.velocity, frame.gravity);
    particle.position = Advance(particle.position, particle.velocity);
    particle.age = Advance<float>(particle.age, 1);
    if (particle.position.y < 0)
    {
        particle.position.y = 0;
        particle.velocity = 0.5 * reflect(particle.velocity, float3(0, 1, 0));
        particle.bounces += 1;
    }
    particles[index] = particle;

    if (particle.age < frame.lifetime && particle.bounces < 8)
        alive.Append(index);
}
