// The whole shader is one critical section, which ends wherever the shader does.
// once: OpBeginInvocationInterlockEXT
// twice: OpEndInvocationInterlockEXT
// once: PixelInterlockOrderedEXT
// has: OpDecorate %\d+ Coherent

RasterizerOrderedStructuredBuffer<float4> layers;
RasterizerOrderedByteAddressBuffer counts;
RasterizerOrderedTexture2D<float4> picture;

void count(RasterizerOrderedByteAddressBuffer buffer) { buffer.Store(0, buffer.Load(0) + 1); buffer.InterlockedAdd(4, 1); }

[shader("fragment")]
void main(float4 place : SV_Position)
{
    if (place.x > 2) discard;
    count(counts);
    layers[layers.getCount() - 1] += layers.Load(0) + picture[uint2(place.xy)];
}
