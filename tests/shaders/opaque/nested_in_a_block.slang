// buffer 0: f32 2
// texture 1: f32 1 2 3 4
// texture 3: f32 10 20 30 40
// expect 5: f32 12 24 36 48
struct Layer { Texture2D image; SamplerState filter; }
struct Material { Layer base; float gain; Layer detail; }
ConstantBuffer<Material> material;
RWStructuredBuffer<float4> results;

Layer second(Material from) { return from.detail; }
float4 read(Layer layer) { return layer.image.SampleLevel(layer.filter, 0.5, 0); }

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    Material copy = material;
    results[0] = read(copy.base) * copy.gain + read(second(copy));
}
