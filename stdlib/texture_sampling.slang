// Filtered reads. `offset` is a constant number of texels, `clamp` the lowest level of detail to use, and `status` is for
// `CheckAccessFullyMapped`.

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let isMS : int, let sampleCount : int, let isShadow : int,
    let format : int>
_Texture<T, Shape, isArray, isMS, sampleCount, 0, isShadow, 1, format>
{
    /// Filters at the level of detail that the derivatives of `location` give.
    T Sample(__Location location) { return __convert<T>(__sample(location)); }
    T Sample(__Location location, __Offset offset) { return __convert<T>(__sample(location, offset)); }
    T Sample(__Location location, __Offset offset, float clamp) { return __convert<T>(__sample(location, offset, clamp)); }
    T Sample(__Location location, __Offset offset, float clamp, out uint status)
    {
        return __convert<T>(__splitSparse(__sparseSample(location, offset, clamp), status));
    }

    /// Adds `bias` to the level of detail.
    T SampleBias(__Location location, float bias) { return __convert<T>(__sampleBias(location, bias)); }
    T SampleBias(__Location location, float bias, __Offset offset) { return __convert<T>(__sampleBias(location, bias, offset)); }
    T SampleBias(__Location location, float bias, __Offset offset, float clamp, out uint status)
    {
        return __convert<T>(__splitSparse(__sparseSampleBias(location, bias, offset, clamp), status));
    }

    /// Filters at a given level of detail.
    T SampleLevel(__Location location, float level) { return __convert<T>(__sampleLevel(location, level)); }
    T SampleLevel(__Location location, float level, __Offset offset) { return __convert<T>(__sampleLevel(location, level, offset)); }
    T SampleLevel(__Location location, float level, __Offset offset, out uint status)
    {
        return __convert<T>(__splitSparse(__sparseSampleLevel(location, level, offset), status));
    }

    /// Takes the level of detail from the given derivatives.
    T SampleGrad(__Location location, __Direction gradX, __Direction gradY) { return __convert<T>(__sampleGrad(location, gradX, gradY)); }
    T SampleGrad(__Location location, __Direction gradX, __Direction gradY, __Offset offset)
    {
        return __convert<T>(__sampleGrad(location, gradX, gradY, offset));
    }
    T SampleGrad(__Location location, __Direction gradX, __Direction gradY, __Offset offset, float clamp)
    {
        return __convert<T>(__sampleGrad(location, gradX, gradY, offset, clamp));
    }
    T SampleGrad(__Location location, __Direction gradX, __Direction gradY, __Offset offset, float clamp, out uint status)
    {
        return __convert<T>(__splitSparse(__sparseSampleGrad(location, gradX, gradY, offset, clamp), status));
    }

    /// The filtered result of comparing each texel with `compareValue`.
    [__spirv("OpImageSampleDrefImplicitLod $0 $1 $2")] float SampleCmp(__Location location, float compareValue);
    [__spirv("OpImageSampleDrefImplicitLod $0 $1 $2 ConstOffset $3")]
    float SampleCmp(__Location location, float compareValue, __Offset offset);
    float SampleCmp(__Location location, float compareValue, __Offset offset, float clamp, out uint status)
    {
        return __splitSparse(__sparseSampleCmp(location, compareValue, offset, clamp), status);
    }

    [__spirv("OpImageSampleDrefImplicitLod $0 $1 $2 Bias $3")] float SampleCmpBias(__Location location, float compareValue, float bias);
    [__spirv("OpImageSampleDrefImplicitLod $0 $1 $2 Bias|ConstOffset $3 $4")]
    float SampleCmpBias(__Location location, float compareValue, float bias, __Offset offset);
    float SampleCmpBias(__Location location, float compareValue, float bias, __Offset offset, out uint status)
    {
        return __splitSparse(__sparseSampleCmpBias(location, compareValue, bias, offset), status);
    }

    [__spirv("OpImageSampleDrefExplicitLod $0 $1 $2 Lod $3")] float SampleCmpLevel(__Location location, float compareValue, float level);
    [__spirv("OpImageSampleDrefExplicitLod $0 $1 $2 Lod|ConstOffset $3 $4")]
    float SampleCmpLevel(__Location location, float compareValue, float level, __Offset offset);
    float SampleCmpLevel(__Location location, float compareValue, float level, __Offset offset, out uint status)
    {
        return __splitSparse(__sparseSampleCmpLevel(location, compareValue, level, offset), status);
    }

    [__spirv("OpImageSampleDrefExplicitLod $0 $1 $2 Grad $3 $4")]
    float SampleCmpGrad(__Location location, float compareValue, __Direction gradX, __Direction gradY);
    [__spirv("OpImageSampleDrefExplicitLod $0 $1 $2 Grad|ConstOffset $3 $4 $5")]
    float SampleCmpGrad(__Location location, float compareValue, __Direction gradX, __Direction gradY, __Offset offset);
    float SampleCmpGrad(__Location location, float compareValue, __Direction gradX, __Direction gradY, __Offset offset, out uint status)
    {
        return __splitSparse(__sparseSampleCmpGrad(location, compareValue, gradX, gradY, offset), status);
    }

    T SampleLevelZero(__Location location) { return SampleLevel(location, 0.0); }
    T SampleLevelZero(__Location location, __Offset offset) { return SampleLevel(location, 0.0, offset); }
    T SampleLevelZero(__Location location, __Offset offset, out uint status) { return SampleLevel(location, 0.0, offset, status); }
    float SampleCmpLevelZero(__Location location, float compareValue) { return SampleCmpLevel(location, compareValue, 0.0); }
    float SampleCmpLevelZero(__Location location, float compareValue, __Offset offset)
    {
        return SampleCmpLevel(location, compareValue, 0.0, offset);
    }
    float SampleCmpLevelZero(__Location location, float compareValue, __Offset offset, out uint status)
    {
        return SampleCmpLevel(location, compareValue, 0.0, offset, status);
    }

    /// The mip level that `Sample` would read.
    float CalculateLevelOfDetail(__Direction location) { return __levelOfDetail(location).x; }
    float CalculateLevelOfDetailUnclamped(__Direction location) { return __levelOfDetail(location).y; }

    [__spirv("OpImageSampleImplicitLod $0 $1")] __Texel __sample(__Location location);
    [__spirv("OpImageSampleImplicitLod $0 $1 ConstOffset $2")] __Texel __sample(__Location location, __Offset offset);
    [__spirv("OpImageSampleImplicitLod $0 $1 ConstOffset|MinLod $2 $3")]
    __Texel __sample(__Location location, __Offset offset, float clamp);
    [__spirv("OpImageSparseSampleImplicitLod $0 $1 ConstOffset|MinLod $2 $3")]
    __Sparse<__Texel> __sparseSample(__Location location, __Offset offset, float clamp);
    [__spirv("OpImageSampleImplicitLod $0 $1 Bias $2")] __Texel __sampleBias(__Location location, float bias);
    [__spirv("OpImageSampleImplicitLod $0 $1 Bias|ConstOffset $2 $3")]
    __Texel __sampleBias(__Location location, float bias, __Offset offset);
    [__spirv("OpImageSparseSampleImplicitLod $0 $1 Bias|ConstOffset|MinLod $2 $3 $4")]
    __Sparse<__Texel> __sparseSampleBias(__Location location, float bias, __Offset offset, float clamp);
    [__spirv("OpImageSampleExplicitLod $0 $1 Lod $2")] __Texel __sampleLevel(__Location location, float level);
    [__spirv("OpImageSampleExplicitLod $0 $1 Lod|ConstOffset $2 $3")]
    __Texel __sampleLevel(__Location location, float level, __Offset offset);
    [__spirv("OpImageSparseSampleExplicitLod $0 $1 Lod|ConstOffset $2 $3")]
    __Sparse<__Texel> __sparseSampleLevel(__Location location, float level, __Offset offset);
    [__spirv("OpImageSampleExplicitLod $0 $1 Grad $2 $3")] __Texel __sampleGrad(__Location location, __Direction gradX, __Direction gradY);
    [__spirv("OpImageSampleExplicitLod $0 $1 Grad|ConstOffset $2 $3 $4")]
    __Texel __sampleGrad(__Location location, __Direction gradX, __Direction gradY, __Offset offset);
    [__spirv("OpImageSampleExplicitLod $0 $1 Grad|ConstOffset|MinLod $2 $3 $4 $5")]
    __Texel __sampleGrad(__Location location, __Direction gradX, __Direction gradY, __Offset offset, float clamp);
    [__spirv("OpImageSparseSampleExplicitLod $0 $1 Grad|ConstOffset|MinLod $2 $3 $4 $5")]
    __Sparse<__Texel> __sparseSampleGrad(__Location location, __Direction gradX, __Direction gradY, __Offset offset, float clamp);
    [__spirv("OpImageSparseSampleDrefImplicitLod $0 $1 $2 ConstOffset|MinLod $3 $4")]
    __Sparse<float> __sparseSampleCmp(__Location location, float compareValue, __Offset offset, float clamp);
    [__spirv("OpImageSparseSampleDrefImplicitLod $0 $1 $2 Bias|ConstOffset $3 $4")]
    __Sparse<float> __sparseSampleCmpBias(__Location location, float compareValue, float bias, __Offset offset);
    [__spirv("OpImageSparseSampleDrefExplicitLod $0 $1 $2 Lod|ConstOffset $3 $4")]
    __Sparse<float> __sparseSampleCmpLevel(__Location location, float compareValue, float level, __Offset offset);
    [__spirv("OpImageSparseSampleDrefExplicitLod $0 $1 $2 Grad|ConstOffset $3 $4 $5")]
    __Sparse<float> __sparseSampleCmpGrad(__Location location, float compareValue, __Direction gradX, __Direction gradY, __Offset offset);
    [__spirv("OpImageQueryLod")] float2 __levelOfDetail(__Direction location);
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let isMS : int, let sampleCount : int, let isShadow : int,
    let format : int>
_Texture<T, Shape, isArray, isMS, sampleCount, 0, isShadow, 0, format>
{
    T Sample(SamplerState s, __Location location) { return __with(s).Sample(location); }
    T Sample(SamplerState s, __Location location, __Offset offset) { return __with(s).Sample(location, offset); }
    T Sample(SamplerState s, __Location location, __Offset offset, float clamp) { return __with(s).Sample(location, offset, clamp); }
    T Sample(SamplerState s, __Location location, __Offset offset, float clamp, out uint status)
    {
        return __with(s).Sample(location, offset, clamp, status);
    }

    T SampleBias(SamplerState s, __Location location, float bias) { return __with(s).SampleBias(location, bias); }
    T SampleBias(SamplerState s, __Location location, float bias, __Offset offset) { return __with(s).SampleBias(location, bias, offset); }
    T SampleBias(SamplerState s, __Location location, float bias, __Offset offset, float clamp, out uint status)
    {
        return __with(s).SampleBias(location, bias, offset, clamp, status);
    }

    T SampleLevel(SamplerState s, __Location location, float level) { return __with(s).SampleLevel(location, level); }
    T SampleLevel(SamplerState s, __Location location, float level, __Offset offset)
    {
        return __with(s).SampleLevel(location, level, offset);
    }
    T SampleLevel(SamplerState s, __Location location, float level, __Offset offset, out uint status)
    {
        return __with(s).SampleLevel(location, level, offset, status);
    }

    T SampleGrad(SamplerState s, __Location location, __Direction gradX, __Direction gradY)
    {
        return __with(s).SampleGrad(location, gradX, gradY);
    }
    T SampleGrad(SamplerState s, __Location location, __Direction gradX, __Direction gradY, __Offset offset)
    {
        return __with(s).SampleGrad(location, gradX, gradY, offset);
    }
    T SampleGrad(SamplerState s, __Location location, __Direction gradX, __Direction gradY, __Offset offset, float clamp)
    {
        return __with(s).SampleGrad(location, gradX, gradY, offset, clamp);
    }
    T SampleGrad(SamplerState s, __Location location, __Direction gradX, __Direction gradY, __Offset offset, float clamp, out uint status)
    {
        return __with(s).SampleGrad(location, gradX, gradY, offset, clamp, status);
    }

    float SampleCmp(SamplerComparisonState s, __Location location, float compareValue)
    {
        return __with(s).SampleCmp(location, compareValue);
    }
    float SampleCmp(SamplerComparisonState s, __Location location, float compareValue, __Offset offset)
    {
        return __with(s).SampleCmp(location, compareValue, offset);
    }
    float SampleCmp(SamplerComparisonState s, __Location location, float compareValue, __Offset offset, float clamp, out uint status)
    {
        return __with(s).SampleCmp(location, compareValue, offset, clamp, status);
    }

    float SampleCmpBias(SamplerComparisonState s, __Location location, float compareValue, float bias)
    {
        return __with(s).SampleCmpBias(location, compareValue, bias);
    }
    float SampleCmpBias(SamplerComparisonState s, __Location location, float compareValue, float bias, __Offset offset)
    {
        return __with(s).SampleCmpBias(location, compareValue, bias, offset);
    }
    float SampleCmpBias(SamplerComparisonState s, __Location location, float compareValue, float bias, __Offset offset, out uint status)
    {
        return __with(s).SampleCmpBias(location, compareValue, bias, offset, status);
    }

    float SampleCmpLevel(SamplerComparisonState s, __Location location, float compareValue, float level)
    {
        return __with(s).SampleCmpLevel(location, compareValue, level);
    }
    float SampleCmpLevel(SamplerComparisonState s, __Location location, float compareValue, float level, __Offset offset)
    {
        return __with(s).SampleCmpLevel(location, compareValue, level, offset);
    }
    float SampleCmpLevel(SamplerComparisonState s, __Location location, float compareValue, float level, __Offset offset, out uint status)
    {
        return __with(s).SampleCmpLevel(location, compareValue, level, offset, status);
    }

    float SampleCmpGrad(SamplerComparisonState s, __Location location, float compareValue, __Direction gradX, __Direction gradY)
    {
        return __with(s).SampleCmpGrad(location, compareValue, gradX, gradY);
    }
    float SampleCmpGrad(SamplerComparisonState s, __Location location, float compareValue, __Direction gradX, __Direction gradY,
        __Offset offset)
    {
        return __with(s).SampleCmpGrad(location, compareValue, gradX, gradY, offset);
    }
    float SampleCmpGrad(SamplerComparisonState s, __Location location, float compareValue, __Direction gradX, __Direction gradY,
        __Offset offset, out uint status)
    {
        return __with(s).SampleCmpGrad(location, compareValue, gradX, gradY, offset, status);
    }

    float SampleCmpLevelZero(SamplerComparisonState s, __Location location, float compareValue)
    {
        return __with(s).SampleCmpLevel(location, compareValue, 0.0);
    }
    float SampleCmpLevelZero(SamplerComparisonState s, __Location location, float compareValue, __Offset offset)
    {
        return __with(s).SampleCmpLevel(location, compareValue, 0.0, offset);
    }
    float SampleCmpLevelZero(SamplerComparisonState s, __Location location, float compareValue, __Offset offset, out uint status)
    {
        return __with(s).SampleCmpLevel(location, compareValue, 0.0, offset, status);
    }

    float CalculateLevelOfDetail(SamplerState s, __Direction location) { return __with(s).CalculateLevelOfDetail(location); }
    float CalculateLevelOfDetail(SamplerComparisonState s, __Direction location) { return __with(s).CalculateLevelOfDetail(location); }
    float CalculateLevelOfDetailUnclamped(SamplerState s, __Direction location)
    {
        return __with(s).CalculateLevelOfDetailUnclamped(location);
    }
    float CalculateLevelOfDetailUnclamped(SamplerComparisonState s, __Direction location)
    {
        return __with(s).CalculateLevelOfDetailUnclamped(location);
    }
}
