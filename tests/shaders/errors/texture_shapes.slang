Texture2DMS several;
TextureCube sky;
Texture3D volume;
Texture1D ramp;
Texture2D<int> counts;
Buffer<float4> texels;
SamplerState linear;
SamplerComparisonState depth;
RWStructuredBuffer<float4> results;

[shader("fragment")]
void main()
{
    results[0] = several.Sample(linear, 0.5); //~ error multisampled texture can't be sampled
    results[1] = texels.SampleLevel(linear, 0.5, 0); //~ error texel buffer can't be sampled
    results[2] = ramp.Gather(linear, 0.5); //~ error only 2D and cube
    results[3] = volume.SampleCmp(depth, 0.5, 1); //~ error 3D texture can't be sampled with a comparison
    results[4] = counts.SampleCmp(depth, 0.5, 1); //~ error only floating-point texels
    results[5] = sky.Sample(linear, 0.5, int2(1, 0)); //~ error no texel offset
    results[6] = sky.Load(int4(0)); //~ error bind it as a 2D array
    results[7] = texels.mips[1][0]; //~ error no mip levels
    results[8] = ramp.queryFootprintFine(1, linear, 0.5).lod; //~ error only 2D and 3D
}
