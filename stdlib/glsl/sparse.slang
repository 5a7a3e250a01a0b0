// Reads of sparse textures. Each gives a code for `sparseTexelsResidentARB`.

[__spirv("OpImageSparseTexelsResident")] bool sparseTexelsResidentARB(int code);

int __residency<V>(__Sparse<V> result, out V texel)
{
    texel = result.texel;
    return int(result.residency);
}

[__spirv("OpImageSparseSampleImplicitLod $0 $1")]
__Sparse<vector<T, 4>> __sparseSample<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p);
int sparseTextureARB<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p, out vector<T,
    4> texel)
{
    return __residency(__sparseSample(s, p), texel);
}

[__spirv("OpImageSparseSampleImplicitLod $0 $1 Bias $2")]
__Sparse<vector<T, 4>> __sparseSample<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S,
    A> p, float bias);
int sparseTextureARB<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p, out vector<T,
    4> texel, float bias)
{
    return __residency(__sparseSample(s, p, bias), texel);
}

[__spirv("OpImageSparseSampleImplicitLod $0 $1 ConstOffset $2")]
__Sparse<vector<T, 4>> __sparseOffset<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S,
    A> p, __Shift<S> offset);
int sparseTextureOffsetARB<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p,
    __Shift<S> offset, out vector<T, 4> texel)
{
    return __residency(__sparseOffset(s, p, offset), texel);
}

[__spirv("OpImageSparseSampleImplicitLod $0 $1 Bias|ConstOffset $3 $2")]
__Sparse<vector<T, 4>> __sparseOffset<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S,
    A> p, __Shift<S> offset, float bias);
int sparseTextureOffsetARB<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p,
    __Shift<S> offset, out vector<T, 4> texel, float bias)
{
    return __residency(__sparseOffset(s, p, offset, bias), texel);
}

[__spirv("OpImageSparseSampleExplicitLod $0 $1 Lod $2")]
__Sparse<vector<T, 4>> __sparseLod<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p,
    float lod);
int sparseTextureLodARB<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p, float lod,
    out vector<T, 4> texel)
{
    return __residency(__sparseLod(s, p, lod), texel);
}

[__spirv("OpImageSparseSampleExplicitLod $0 $1 Lod|ConstOffset $2 $3")]
__Sparse<vector<T, 4>> __sparseLodOffset<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S,
    A> p, float lod, __Shift<S> offset);
int sparseTextureLodOffsetARB<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p,
    float lod, __Shift<S> offset, out vector<T, 4> texel)
{
    return __residency(__sparseLodOffset(s, p, lod, offset), texel);
}

[__spirv("OpImageSparseSampleExplicitLod $0 $1 Grad $2 $3")]
__Sparse<vector<T, 4>> __sparseGrad<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p,
    __Slope<S> dx, __Slope<S> dy);
int sparseTextureGradARB<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p,
    __Slope<S> dx, __Slope<S> dy, out vector<T, 4> texel)
{
    return __residency(__sparseGrad(s, p, dx, dy), texel);
}

[__spirv("OpImageSparseSampleExplicitLod $0 $1 Grad|ConstOffset $2 $3 $4")]
__Sparse<vector<T, 4>> __sparseGradOffset<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S,
    A> p, __Slope<S> dx, __Slope<S> dy, __Shift<S> offset);
int sparseTextureGradOffsetARB<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p,
    __Slope<S> dx, __Slope<S> dy, __Shift<S> offset, out vector<T, 4> texel)
{
    return __residency(__sparseGradOffset(s, p, dx, dy, offset), texel);
}

[__spirv("OpImageSparseSampleImplicitLod $0 $1 MinLod $2")]
__Sparse<vector<T, 4>> __sparseClamp<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p,
    float lowest);
int sparseTextureClampARB<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p,
    float lowest, out vector<T, 4> texel)
{
    return __residency(__sparseClamp(s, p, lowest), texel);
}

[__spirv("OpImageSparseSampleImplicitLod $0 $1 Bias|MinLod $3 $2")]
__Sparse<vector<T, 4>> __sparseClamp<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p,
    float lowest, float bias);
int sparseTextureClampARB<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p,
    float lowest, out vector<T, 4> texel, float bias)
{
    return __residency(__sparseClamp(s, p, lowest, bias), texel);
}

[__spirv("OpImageSparseSampleImplicitLod $0 $1 ConstOffset|MinLod $2 $3")]
__Sparse<vector<T, 4>> __sparseOffsetClamp<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S,
    A> p, __Shift<S> offset, float lowest);
int sparseTextureOffsetClampARB<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p,
    __Shift<S> offset, float lowest, out vector<T, 4> texel)
{
    return __residency(__sparseOffsetClamp(s, p, offset, lowest), texel);
}

[__spirv("OpImageSparseSampleImplicitLod $0 $1 Bias|ConstOffset|MinLod $4 $2 $3")]
__Sparse<vector<T, 4>> __sparseOffsetClamp<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S,
    A> p, __Shift<S> offset, float lowest, float bias);
int sparseTextureOffsetClampARB<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p,
    __Shift<S> offset, float lowest, out vector<T, 4> texel, float bias)
{
    return __residency(__sparseOffsetClamp(s, p, offset, lowest, bias), texel);
}

[__spirv("OpImageSparseSampleExplicitLod $0 $1 Grad|MinLod $2 $3 $4")]
__Sparse<vector<T, 4>> __sparseGradClamp<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S,
    A> p, __Slope<S> dx, __Slope<S> dy, float lowest);
int sparseTextureGradClampARB<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p,
    __Slope<S> dx, __Slope<S> dy, float lowest, out vector<T, 4> texel)
{
    return __residency(__sparseGradClamp(s, p, dx, dy, lowest), texel);
}

[__spirv("OpImageSparseSampleExplicitLod $0 $1 Grad|ConstOffset|MinLod $2 $3 $4 $5")]
__Sparse<vector<T, 4>> __sparseGradOffsetClamp<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s,
    __Point<S, A> p, __Slope<S> dx, __Slope<S> dy, __Shift<S> offset, float lowest);
int sparseTextureGradOffsetClampARB<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p,
    __Slope<S> dx, __Slope<S> dy, __Shift<S> offset, float lowest, out vector<T, 4> texel)
{
    return __residency(__sparseGradOffsetClamp(s, p, dx, dy, offset, lowest), texel);
}

int sparseTextureGatherARB<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p,
    out vector<T, 4> texel, int component = 0)
{
    return __residency(s.__sparseGather(p, component), texel);
}
int sparseTextureGatherOffsetARB<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p,
    __Shift<S> offset, out vector<T, 4> texel, int component = 0)
{
    return __residency(s.__sparseGather(p, component, offset), texel);
}
int sparseTextureGatherOffsetsARB<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p,
    __Shift<S> offsets[4], out vector<T, 4> texel, int component = 0)
{
    return __residency(s.__sparseGather(p, component, offsets), texel);
}

int sparseTexelFetchARB<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int, let combined : int>(
    __AnyTexture<T, S, A, 0, combined> s, __Place<S, A> p, int lod, out vector<T, 4> texel)
{
    return __residency(s.__sparseFetchLevel(p, lod), texel);
}
int sparseTexelFetchARB<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int, let combined : int>(
    __AnyTexture<T, S, A, 1, combined> s, __Place<S, A> p, int sampleIndex, out vector<T, 4> texel)
{
    return __residency(s.__sparseFetchSample(p, sampleIndex), texel);
}
int sparseTexelFetchOffsetARB<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int, let combined : int>(
    __AnyTexture<T, S, A, 0, combined> s, __Place<S, A> p, int lod, __Shift<S> offset, out vector<T, 4> texel)
{
    return sparseTexelFetchARB(s, __AnyTexture<T, S, A, 0, combined>.__shift(p, offset), lod, texel);
}

int sparseImageLoadARB<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Image<T, S, A, 0> image, __ImagePlace<S, A> p,
    out vector<T, 4> texel)
{
    return __residency(__sparseRead(image, p), texel);
}
[__spirv("OpImageSparseRead")]
__Sparse<vector<T, 4>> __sparseRead<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Image<T, S, A, 0> image,
    __ImagePlace<S, A> p);
int sparseImageLoadARB<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Image<T, S, A, 1> image, __Place<S, A> p,
    int sampleIndex, out vector<T, 4> texel)
{
    return __residency(image.__sparseReadSample(p, sampleIndex), texel);
}
