// One step of falling particles that bounce on the floor.
struct Particle
{
    float3 position;
    float3 velocity;
}

struct Step
{
    float3 gravity;
    float seconds;
}

ConstantBuffer<Step> step;
RWStructuredBuffer<Particle> particles;

[shader("compute"), numthreads(64, 1, 1)]
void advance(uint index : SV_DispatchThreadID)
{
    if (index >= particles.getCount())
        return;
    Particle particle = particles[index];
    particle.velocity += step.gravity * step.seconds;
    particle.position += particle.velocity * step.seconds;
    if (particle.position.y < 0)
    {
        particle.position.y = -particle.position.y;
        particle.velocity.y = -particle.velocity.y;
    }
    particles[index] = particle;
}
