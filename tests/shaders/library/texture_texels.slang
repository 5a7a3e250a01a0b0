// has: OpImageTexelPointer
// has: OpImageWrite .* Sample
// has: OpImageSparseFetch
Texture1DArray<int> lines; Texture2D plane; Texture2DMS<float4> samples; TextureCube cube; Sampler3D volume; Buffer<float2> texels;
RWTexture2D<float2> image; RWTexture2DArray<uint> counts; RWTexture2DMS<float4> sampleImage; WTexture3D<half4> sink;
RWBuffer<uint> words;
[vk::input_attachment_index(0)] SubpassInput color;
[vk::input_attachment_index(1)] SubpassInputMS<float2> colors;

[shader("fragment")]
float4 main(nointerpolation int3 p : POSITION) : SV_Target
{
    uint width, height, depth, levels, status;
    float across, down;
    plane.GetDimensions(1, width, height, levels);
    samples.GetDimensions(width, height, levels);
    counts.GetDimensions(width, height, depth);
    volume.GetDimensions(width, height, depth);
    cube.GetDimensions(across, down);
    lines.GetDimensions(width, height);
    words.GetDimensions(width);

    image[p.xy] += texels[p.x] + texels.Load(p.y);
    image[p.yx].y = 1;
    sampleImage[p.xy, 1] = samples.Load(p.xy, 2, int2(1, 0)) + samples.sample[1][p.xy];
    sink.Store(p, half4(1));
    words[p.x] = words.Load(p.y) + lines.Load(p, 1) + width + height + depth + levels;
    InterlockedAdd(counts[p], 1);
    InterlockedMax(words[0], 2u);
    return plane[p.xy] + plane.mips[2][p.xy] + plane.Load(p, int2(1), status) + color.SubpassLoad() + colors.SubpassLoad(1).x;
}
