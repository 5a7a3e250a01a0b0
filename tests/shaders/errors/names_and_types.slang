struct Lamp { float3 colour; }
float glow(Lamp lamp, float gain) { return lamp.color.x * gain; } //~ error colour

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    const Lamp lamp = {};
    lamp.colour = 1; //~ error E0305
    glow(lamp); //~ error E0302
    float3 direction = lamp; //~ error E0300
    vec3 normal; //~ error float3
    break; //~ error E0311
}
