// Which texels a filtered read would touch, from SPV_NV_shader_image_footprint.

/// The instruction fixes the order and types of the members.
struct TextureFootprint<let N : int>
{
    bool isSingleLevel;
    vector<uint, N> anchor;
    vector<uint, N> offset;
    uint2 mask;
    uint lod;
    uint granularity;
}

typealias TextureFootprint2D = TextureFootprint<2>;
typealias TextureFootprint3D = TextureFootprint<3>;

// A read may blend two mip levels: `Fine` asks about the larger, and `Coarse` about the smaller.
extension<T : ITexelElement, Shape : __ITextureShape, let sampleCount : int, let isShadow : int, let format : int>
_Texture<T, Shape, 0, 0, sampleCount, 0, isShadow, 0, format>
{
    typealias Footprint = TextureFootprint<Shape.dimensions>;
    typealias FootprintGranularity = uint;
    typealias Coords = vector<float, Shape.dimensions>;

    [__spirv("OpImageSampleFootprintNV $0 $1 $2 $3")] static Footprint __footprint<S>(S sampled, Coords p, uint granularity, bool coarse);
    Footprint queryFootprintFine(uint granularity, SamplerState s, Coords p) { return __footprint(__with(s), p, granularity, false); }
    Footprint queryFootprintCoarse(uint granularity, SamplerState s, Coords p) { return __footprint(__with(s), p, granularity, true); }

    [__spirv("OpImageSampleFootprintNV $0 $1 $2 $3 Bias $4")]
    static Footprint __footprintBias<S>(S sampled, Coords p, uint granularity, bool coarse, float bias);
    Footprint queryFootprintFineBias(uint granularity, SamplerState s, Coords p, float bias)
    {
        return __footprintBias(__with(s), p, granularity, false, bias);
    }
    Footprint queryFootprintCoarseBias(uint granularity, SamplerState s, Coords p, float bias)
    {
        return __footprintBias(__with(s), p, granularity, true, bias);
    }

    [__spirv("OpImageSampleFootprintNV $0 $1 $2 $3 MinLod $4")]
    static Footprint __footprintClamp<S>(S sampled, Coords p, uint granularity, bool coarse, float lowest);
    Footprint queryFootprintFineClamp(uint granularity, SamplerState s, Coords p, float lowest)
    {
        return __footprintClamp(__with(s), p, granularity, false, lowest);
    }
    Footprint queryFootprintCoarseClamp(uint granularity, SamplerState s, Coords p, float lowest)
    {
        return __footprintClamp(__with(s), p, granularity, true, lowest);
    }

    [__spirv("OpImageSampleFootprintNV $0 $1 $2 $3 Bias|MinLod $4 $5")]
    static Footprint __footprintBiasClamp<S>(S sampled, Coords p, uint granularity, bool coarse, float bias, float lowest);
    Footprint queryFootprintFineBiasClamp(uint granularity, SamplerState s, Coords p, float bias, float lowest)
    {
        return __footprintBiasClamp(__with(s), p, granularity, false, bias, lowest);
    }
    Footprint queryFootprintCoarseBiasClamp(uint granularity, SamplerState s, Coords p, float bias, float lowest)
    {
        return __footprintBiasClamp(__with(s), p, granularity, true, bias, lowest);
    }

    [__spirv("OpImageSampleFootprintNV $0 $1 $2 $3 Lod $4")]
    static Footprint __footprintLevel<S>(S sampled, Coords p, uint granularity, bool coarse, float level);
    Footprint queryFootprintFineLevel(uint granularity, SamplerState s, Coords p, float level)
    {
        return __footprintLevel(__with(s), p, granularity, false, level);
    }
    Footprint queryFootprintCoarseLevel(uint granularity, SamplerState s, Coords p, float level)
    {
        return __footprintLevel(__with(s), p, granularity, true, level);
    }

    [__spirv("OpImageSampleFootprintNV $0 $1 $2 $3 Grad $4 $5")]
    static Footprint __footprintGrad<S>(S sampled, Coords p, uint granularity, bool coarse, Coords dx, Coords dy);
    Footprint queryFootprintFineGrad(uint granularity, SamplerState s, Coords p, Coords dx, Coords dy)
    {
        return __footprintGrad(__with(s), p, granularity, false, dx, dy);
    }
    Footprint queryFootprintCoarseGrad(uint granularity, SamplerState s, Coords p, Coords dx, Coords dy)
    {
        return __footprintGrad(__with(s), p, granularity, true, dx, dy);
    }

    [__spirv("OpImageSampleFootprintNV $0 $1 $2 $3 Grad|MinLod $4 $5 $6")]
    static Footprint __footprintGradClamp<S>(S sampled, Coords p, uint granularity, bool coarse, Coords dx, Coords dy, float lowest);
    Footprint queryFootprintFineGradClamp(uint granularity, SamplerState s, Coords p, Coords dx, Coords dy, float lowest)
    {
        return __footprintGradClamp(__with(s), p, granularity, false, dx, dy, lowest);
    }
    Footprint queryFootprintCoarseGradClamp(uint granularity, SamplerState s, Coords p, Coords dx, Coords dy, float lowest)
    {
        return __footprintGradClamp(__with(s), p, granularity, true, dx, dy, lowest);
    }
}
