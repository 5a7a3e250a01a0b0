// One component of each of the four texels that bilinear filtering would read. Vulkan compares only the red component.

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int, let format : int>
_Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 1, format>
{
    __Texel Gather(__Location location) { return __gather(location, 0); }
    __Texel Gather(__Location location, out uint status) { return __splitSparse(__sparseGather(location, 0), status); }
    __Texel Gather(__Location location, __Offset offset) { return __gather(location, 0, offset); }
    __Texel Gather(__Location location, __Offset offset, out uint status)
    {
        return __splitSparse(__sparseGather(location, 0, offset), status);
    }
    __Texel Gather(__Location location, __Offset offset1, __Offset offset2, __Offset offset3, __Offset offset4)
    {
        return __gather(location, 0, __fourOffsets(offset1, offset2, offset3, offset4));
    }
    __Texel Gather(__Location location, __Offset offset1, __Offset offset2, __Offset offset3, __Offset offset4, out uint status)
    {
        return __splitSparse(__sparseGather(location, 0, __fourOffsets(offset1, offset2, offset3, offset4)), status);
    }

    __Texel GatherRed(__Location location) { return __gather(location, 0); }
    __Texel GatherRed(__Location location, out uint status) { return __splitSparse(__sparseGather(location, 0), status); }
    __Texel GatherRed(__Location location, __Offset offset) { return __gather(location, 0, offset); }
    __Texel GatherRed(__Location location, __Offset offset, out uint status)
    {
        return __splitSparse(__sparseGather(location, 0, offset), status);
    }
    __Texel GatherRed(__Location location, __Offset offset1, __Offset offset2, __Offset offset3, __Offset offset4)
    {
        return __gather(location, 0, __fourOffsets(offset1, offset2, offset3, offset4));
    }
    __Texel GatherRed(__Location location, __Offset offset1, __Offset offset2, __Offset offset3, __Offset offset4, out uint status)
    {
        return __splitSparse(__sparseGather(location, 0, __fourOffsets(offset1, offset2, offset3, offset4)), status);
    }

    __Texel GatherGreen(__Location location) { return __gather(location, 1); }
    __Texel GatherGreen(__Location location, out uint status) { return __splitSparse(__sparseGather(location, 1), status); }
    __Texel GatherGreen(__Location location, __Offset offset) { return __gather(location, 1, offset); }
    __Texel GatherGreen(__Location location, __Offset offset, out uint status)
    {
        return __splitSparse(__sparseGather(location, 1, offset), status);
    }
    __Texel GatherGreen(__Location location, __Offset offset1, __Offset offset2, __Offset offset3, __Offset offset4)
    {
        return __gather(location, 1, __fourOffsets(offset1, offset2, offset3, offset4));
    }
    __Texel GatherGreen(__Location location, __Offset offset1, __Offset offset2, __Offset offset3, __Offset offset4, out uint status)
    {
        return __splitSparse(__sparseGather(location, 1, __fourOffsets(offset1, offset2, offset3, offset4)), status);
    }

    __Texel GatherBlue(__Location location) { return __gather(location, 2); }
    __Texel GatherBlue(__Location location, out uint status) { return __splitSparse(__sparseGather(location, 2), status); }
    __Texel GatherBlue(__Location location, __Offset offset) { return __gather(location, 2, offset); }
    __Texel GatherBlue(__Location location, __Offset offset, out uint status)
    {
        return __splitSparse(__sparseGather(location, 2, offset), status);
    }
    __Texel GatherBlue(__Location location, __Offset offset1, __Offset offset2, __Offset offset3, __Offset offset4)
    {
        return __gather(location, 2, __fourOffsets(offset1, offset2, offset3, offset4));
    }
    __Texel GatherBlue(__Location location, __Offset offset1, __Offset offset2, __Offset offset3, __Offset offset4, out uint status)
    {
        return __splitSparse(__sparseGather(location, 2, __fourOffsets(offset1, offset2, offset3, offset4)), status);
    }

    __Texel GatherAlpha(__Location location) { return __gather(location, 3); }
    __Texel GatherAlpha(__Location location, out uint status) { return __splitSparse(__sparseGather(location, 3), status); }
    __Texel GatherAlpha(__Location location, __Offset offset) { return __gather(location, 3, offset); }
    __Texel GatherAlpha(__Location location, __Offset offset, out uint status)
    {
        return __splitSparse(__sparseGather(location, 3, offset), status);
    }
    __Texel GatherAlpha(__Location location, __Offset offset1, __Offset offset2, __Offset offset3, __Offset offset4)
    {
        return __gather(location, 3, __fourOffsets(offset1, offset2, offset3, offset4));
    }
    __Texel GatherAlpha(__Location location, __Offset offset1, __Offset offset2, __Offset offset3, __Offset offset4, out uint status)
    {
        return __splitSparse(__sparseGather(location, 3, __fourOffsets(offset1, offset2, offset3, offset4)), status);
    }

    __Texel GatherCmp(__Location location, float compareValue) { return __gatherCmp(location, compareValue); }
    __Texel GatherCmp(__Location location, float compareValue, out uint status)
    {
        return __splitSparse(__sparseGatherCmp(location, compareValue), status);
    }
    __Texel GatherCmp(__Location location, float compareValue, __Offset offset) { return __gatherCmp(location, compareValue, offset); }
    __Texel GatherCmp(__Location location, float compareValue, __Offset offset, out uint status)
    {
        return __splitSparse(__sparseGatherCmp(location, compareValue, offset), status);
    }
    __Texel GatherCmp(__Location location, float compareValue, __Offset offset1, __Offset offset2, __Offset offset3, __Offset offset4)
    {
        return __gatherCmp(location, compareValue, __fourOffsets(offset1, offset2, offset3, offset4));
    }
    __Texel GatherCmp(__Location location, float compareValue, __Offset offset1, __Offset offset2, __Offset offset3, __Offset offset4,
        out uint status)
    {
        return __splitSparse(__sparseGatherCmp(location, compareValue, __fourOffsets(offset1, offset2, offset3, offset4)), status);
    }

    __Texel GatherCmpRed(__Location location, float compareValue) { return __gatherCmp(location, compareValue); }
    __Texel GatherCmpRed(__Location location, float compareValue, out uint status)
    {
        return __splitSparse(__sparseGatherCmp(location, compareValue), status);
    }
    __Texel GatherCmpRed(__Location location, float compareValue, __Offset offset) { return __gatherCmp(location, compareValue, offset); }
    __Texel GatherCmpRed(__Location location, float compareValue, __Offset offset, out uint status)
    {
        return __splitSparse(__sparseGatherCmp(location, compareValue, offset), status);
    }
    __Texel GatherCmpRed(__Location location, float compareValue, __Offset offset1, __Offset offset2, __Offset offset3, __Offset offset4)
    {
        return __gatherCmp(location, compareValue, __fourOffsets(offset1, offset2, offset3, offset4));
    }
    __Texel GatherCmpRed(__Location location, float compareValue, __Offset offset1, __Offset offset2, __Offset offset3, __Offset offset4,
        out uint status)
    {
        return __splitSparse(__sparseGatherCmp(location, compareValue, __fourOffsets(offset1, offset2, offset3, offset4)), status);
    }

    [__spirv("OpImageGather $0 $1 $2")] __Texel __gather(__Location location, int component);
    [__spirv("OpImageGather $0 $1 $2 ConstOffset $3")] __Texel __gather(__Location location, int component, __Offset offset);
    [__spirv("OpImageGather $0 $1 $2 ConstOffsets $3")] __Texel __gather(__Location location, int component, __Offset[4] offsets);
    [__spirv("OpImageSparseGather $0 $1 $2")] __Sparse<__Texel> __sparseGather(__Location location, int component);
    [__spirv("OpImageSparseGather $0 $1 $2 ConstOffset $3")]
    __Sparse<__Texel> __sparseGather(__Location location, int component, __Offset offset);
    [__spirv("OpImageSparseGather $0 $1 $2 ConstOffsets $3")]
    __Sparse<__Texel> __sparseGather(__Location location, int component, __Offset[4] offsets);
    [__spirv("OpImageDrefGather $0 $1 $2")] __Texel __gatherCmp(__Location location, float compareValue);
    [__spirv("OpImageDrefGather $0 $1 $2 ConstOffset $3")] __Texel __gatherCmp(__Location location, float compareValue, __Offset offset);
    [__spirv("OpImageDrefGather $0 $1 $2 ConstOffsets $3")]
    __Texel __gatherCmp(__Location location, float compareValue, __Offset[4] offsets);
    [__spirv("OpImageSparseDrefGather $0 $1 $2")] __Sparse<__Texel> __sparseGatherCmp(__Location location, float compareValue);
    [__spirv("OpImageSparseDrefGather $0 $1 $2 ConstOffset $3")]
    __Sparse<__Texel> __sparseGatherCmp(__Location location, float compareValue, __Offset offset);
    [__spirv("OpImageSparseDrefGather $0 $1 $2 ConstOffsets $3")]
    __Sparse<__Texel> __sparseGatherCmp(__Location location, float compareValue, __Offset[4] offsets);
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int, let format : int>
_Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, 0, format>
{
    __Texel Gather(SamplerState s, __Location location) { return __with(s).Gather(location); }
    __Texel Gather(SamplerState s, __Location location, out uint status) { return __with(s).Gather(location, status); }
    __Texel Gather(SamplerState s, __Location location, __Offset offset) { return __with(s).Gather(location, offset); }
    __Texel Gather(SamplerState s, __Location location, __Offset offset, out uint status)
    {
        return __with(s).Gather(location, offset, status);
    }
    __Texel Gather(SamplerState s, __Location location, __Offset offset1, __Offset offset2, __Offset offset3, __Offset offset4)
    {
        return __with(s).Gather(location, offset1, offset2, offset3, offset4);
    }
    __Texel Gather(SamplerState s, __Location location, __Offset offset1, __Offset offset2, __Offset offset3, __Offset offset4,
        out uint status)
    {
        return __with(s).Gather(location, offset1, offset2, offset3, offset4, status);
    }

    __Texel GatherRed(SamplerState s, __Location location) { return __with(s).GatherRed(location); }
    __Texel GatherRed(SamplerState s, __Location location, out uint status) { return __with(s).GatherRed(location, status); }
    __Texel GatherRed(SamplerState s, __Location location, __Offset offset) { return __with(s).GatherRed(location, offset); }
    __Texel GatherRed(SamplerState s, __Location location, __Offset offset, out uint status)
    {
        return __with(s).GatherRed(location, offset, status);
    }
    __Texel GatherRed(SamplerState s, __Location location, __Offset offset1, __Offset offset2, __Offset offset3, __Offset offset4)
    {
        return __with(s).GatherRed(location, offset1, offset2, offset3, offset4);
    }
    __Texel GatherRed(SamplerState s, __Location location, __Offset offset1, __Offset offset2, __Offset offset3, __Offset offset4,
        out uint status)
    {
        return __with(s).GatherRed(location, offset1, offset2, offset3, offset4, status);
    }

    __Texel GatherGreen(SamplerState s, __Location location) { return __with(s).GatherGreen(location); }
    __Texel GatherGreen(SamplerState s, __Location location, out uint status) { return __with(s).GatherGreen(location, status); }
    __Texel GatherGreen(SamplerState s, __Location location, __Offset offset) { return __with(s).GatherGreen(location, offset); }
    __Texel GatherGreen(SamplerState s, __Location location, __Offset offset, out uint status)
    {
        return __with(s).GatherGreen(location, offset, status);
    }
    __Texel GatherGreen(SamplerState s, __Location location, __Offset offset1, __Offset offset2, __Offset offset3, __Offset offset4)
    {
        return __with(s).GatherGreen(location, offset1, offset2, offset3, offset4);
    }
    __Texel GatherGreen(SamplerState s, __Location location, __Offset offset1, __Offset offset2, __Offset offset3, __Offset offset4,
        out uint status)
    {
        return __with(s).GatherGreen(location, offset1, offset2, offset3, offset4, status);
    }

    __Texel GatherBlue(SamplerState s, __Location location) { return __with(s).GatherBlue(location); }
    __Texel GatherBlue(SamplerState s, __Location location, out uint status) { return __with(s).GatherBlue(location, status); }
    __Texel GatherBlue(SamplerState s, __Location location, __Offset offset) { return __with(s).GatherBlue(location, offset); }
    __Texel GatherBlue(SamplerState s, __Location location, __Offset offset, out uint status)
    {
        return __with(s).GatherBlue(location, offset, status);
    }
    __Texel GatherBlue(SamplerState s, __Location location, __Offset offset1, __Offset offset2, __Offset offset3, __Offset offset4)
    {
        return __with(s).GatherBlue(location, offset1, offset2, offset3, offset4);
    }
    __Texel GatherBlue(SamplerState s, __Location location, __Offset offset1, __Offset offset2, __Offset offset3, __Offset offset4,
        out uint status)
    {
        return __with(s).GatherBlue(location, offset1, offset2, offset3, offset4, status);
    }

    __Texel GatherAlpha(SamplerState s, __Location location) { return __with(s).GatherAlpha(location); }
    __Texel GatherAlpha(SamplerState s, __Location location, out uint status) { return __with(s).GatherAlpha(location, status); }
    __Texel GatherAlpha(SamplerState s, __Location location, __Offset offset) { return __with(s).GatherAlpha(location, offset); }
    __Texel GatherAlpha(SamplerState s, __Location location, __Offset offset, out uint status)
    {
        return __with(s).GatherAlpha(location, offset, status);
    }
    __Texel GatherAlpha(SamplerState s, __Location location, __Offset offset1, __Offset offset2, __Offset offset3, __Offset offset4)
    {
        return __with(s).GatherAlpha(location, offset1, offset2, offset3, offset4);
    }
    __Texel GatherAlpha(SamplerState s, __Location location, __Offset offset1, __Offset offset2, __Offset offset3, __Offset offset4,
        out uint status)
    {
        return __with(s).GatherAlpha(location, offset1, offset2, offset3, offset4, status);
    }

    __Texel GatherCmp(SamplerComparisonState s, __Location location, float compareValue)
    {
        return __with(s).GatherCmp(location, compareValue);
    }
    __Texel GatherCmp(SamplerComparisonState s, __Location location, float compareValue, out uint status)
    {
        return __with(s).GatherCmp(location, compareValue, status);
    }
    __Texel GatherCmp(SamplerComparisonState s, __Location location, float compareValue, __Offset offset)
    {
        return __with(s).GatherCmp(location, compareValue, offset);
    }
    __Texel GatherCmp(SamplerComparisonState s, __Location location, float compareValue, __Offset offset, out uint status)
    {
        return __with(s).GatherCmp(location, compareValue, offset, status);
    }
    __Texel GatherCmp(SamplerComparisonState s, __Location location, float compareValue, __Offset offset1, __Offset offset2,
        __Offset offset3, __Offset offset4)
    {
        return __with(s).GatherCmp(location, compareValue, offset1, offset2, offset3, offset4);
    }
    __Texel GatherCmp(SamplerComparisonState s, __Location location, float compareValue, __Offset offset1, __Offset offset2,
        __Offset offset3, __Offset offset4, out uint status)
    {
        return __with(s).GatherCmp(location, compareValue, offset1, offset2, offset3, offset4, status);
    }

    __Texel GatherCmpRed(SamplerComparisonState s, __Location location, float compareValue)
    {
        return __with(s).GatherCmpRed(location, compareValue);
    }
    __Texel GatherCmpRed(SamplerComparisonState s, __Location location, float compareValue, out uint status)
    {
        return __with(s).GatherCmpRed(location, compareValue, status);
    }
    __Texel GatherCmpRed(SamplerComparisonState s, __Location location, float compareValue, __Offset offset)
    {
        return __with(s).GatherCmpRed(location, compareValue, offset);
    }
    __Texel GatherCmpRed(SamplerComparisonState s, __Location location, float compareValue, __Offset offset, out uint status)
    {
        return __with(s).GatherCmpRed(location, compareValue, offset, status);
    }
    __Texel GatherCmpRed(SamplerComparisonState s, __Location location, float compareValue, __Offset offset1, __Offset offset2,
        __Offset offset3, __Offset offset4)
    {
        return __with(s).GatherCmpRed(location, compareValue, offset1, offset2, offset3, offset4);
    }
    __Texel GatherCmpRed(SamplerComparisonState s, __Location location, float compareValue, __Offset offset1, __Offset offset2,
        __Offset offset3, __Offset offset4, out uint status)
    {
        return __with(s).GatherCmpRed(location, compareValue, offset1, offset2, offset3, offset4, status);
    }
}

O[4] __fourOffsets<O>(O a, O b, O c, O d) { return { a, b, c, d }; }

float4 __compareAnotherChannel()
{
    static_assert(false, "Vulkan compares only a texture's depth, which is its red channel; use `GatherCmp`");
    return 0;
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int,
    let isCombined : int, let format : int>
_Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, isCombined, format>
{
    float4 GatherCmpGreen<each A>(expand each A arguments) { return __compareAnotherChannel(); }
    float4 GatherCmpBlue<each A>(expand each A arguments) { return __compareAnotherChannel(); }
    float4 GatherCmpAlpha<each A>(expand each A arguments) { return __compareAnotherChannel(); }
}
