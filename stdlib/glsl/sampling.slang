// Filtered reads. A `Proj` form divides the point by its last component.

typealias __Point<S : __ITextureShape, let A : int> = vector<float, S.dimensions + A>;
typealias __Slope<S : __ITextureShape> = vector<float, S.dimensions>;
typealias __Shift<S : __ITextureShape> = vector<int, S.planeDimensions>;

vector<float, S.dimensions> __project<S : __ITextureShape, let N : int>(vector<float, N> p)
{
    static_assert(N == S.dimensions + 1 || N == 4, "the coordinate has the wrong number of components for this sampler");
    return __convert<__Point<S, 0>>(p) / p[N - 1];
}

[__spirv("OpImageSampleImplicitLod $0 $1")]
vector<T, 4> texture<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p);
[__spirv("OpImageSampleImplicitLod $0 $1 Bias $2")]
vector<T, 4> texture<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p, float bias);
[__spirv("OpImageSampleImplicitLod $0 $1 ConstOffset $2")]
vector<T, 4> textureOffset<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p,
    __Shift<S> offset);
[__spirv("OpImageSampleImplicitLod $0 $1 Bias|ConstOffset $3 $2")]
vector<T, 4> textureOffset<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p,
    __Shift<S> offset, float bias);
[__spirv("OpImageSampleExplicitLod $0 $1 Lod $2")]
vector<T, 4> textureLod<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p, float lod);
[__spirv("OpImageSampleExplicitLod $0 $1 Lod|ConstOffset $2 $3")]
vector<T, 4> textureLodOffset<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p,
    float lod, __Shift<S> offset);
[__spirv("OpImageSampleExplicitLod $0 $1 Grad $2 $3")]
vector<T, 4> textureGrad<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p,
    __Slope<S> dx, __Slope<S> dy);
[__spirv("OpImageSampleExplicitLod $0 $1 Grad|ConstOffset $2 $3 $4")]
vector<T, 4> textureGradOffset<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p,
    __Slope<S> dx, __Slope<S> dy, __Shift<S> offset);
[__spirv("OpImageSampleImplicitLod $0 $1 MinLod $2")]
vector<T, 4> textureClampARB<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p,
    float lowest);
[__spirv("OpImageSampleImplicitLod $0 $1 Bias|MinLod $3 $2")]
vector<T, 4> textureClampARB<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p,
    float lowest, float bias);
[__spirv("OpImageSampleImplicitLod $0 $1 ConstOffset|MinLod $2 $3")]
vector<T, 4> textureOffsetClampARB<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p,
    __Shift<S> offset, float lowest);
[__spirv("OpImageSampleImplicitLod $0 $1 Bias|ConstOffset|MinLod $4 $2 $3")]
vector<T, 4> textureOffsetClampARB<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p,
    __Shift<S> offset, float lowest, float bias);
[__spirv("OpImageSampleExplicitLod $0 $1 Grad|MinLod $2 $3 $4")]
vector<T, 4> textureGradClampARB<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p,
    __Slope<S> dx, __Slope<S> dy, float lowest);
[__spirv("OpImageSampleExplicitLod $0 $1 Grad|ConstOffset|MinLod $2 $3 $4 $5")]
vector<T, 4> textureGradOffsetClampARB<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S,
    A> p, __Slope<S> dx, __Slope<S> dy, __Shift<S> offset, float lowest);

vector<T, 4> textureProj<T : __BuiltinArithmeticType, S : __ITextureShape, let N : int>(__Sampler<T, S, 0> s, vector<float, N> p)
{
    return texture(s, __project<S>(p));
}
vector<T, 4> textureProj<T : __BuiltinArithmeticType, S : __ITextureShape, let N : int>(__Sampler<T, S, 0> s, vector<float, N> p,
    float bias)
{
    return texture(s, __project<S>(p), bias);
}
vector<T, 4> textureProjOffset<T : __BuiltinArithmeticType, S : __ITextureShape, let N : int>(__Sampler<T, S, 0> s, vector<float, N> p,
    __Shift<S> offset)
{
    return textureOffset(s, __project<S>(p), offset);
}
vector<T, 4> textureProjOffset<T : __BuiltinArithmeticType, S : __ITextureShape, let N : int>(__Sampler<T, S, 0> s, vector<float, N> p,
    __Shift<S> offset, float bias)
{
    return textureOffset(s, __project<S>(p), offset, bias);
}
vector<T, 4> textureProjLod<T : __BuiltinArithmeticType, S : __ITextureShape, let N : int>(__Sampler<T, S, 0> s, vector<float, N> p,
    float lod)
{
    return textureLod(s, __project<S>(p), lod);
}
vector<T, 4> textureProjLodOffset<T : __BuiltinArithmeticType, S : __ITextureShape, let N : int>(__Sampler<T, S, 0> s, vector<float, N> p,
    float lod, __Shift<S> offset)
{
    return textureLodOffset(s, __project<S>(p), lod, offset);
}
vector<T, 4> textureProjGrad<T : __BuiltinArithmeticType, S : __ITextureShape, let N : int>(__Sampler<T, S, 0> s, vector<float, N> p,
    __Slope<S> dx, __Slope<S> dy)
{
    return textureGrad(s, __project<S>(p), dx, dy);
}
vector<T, 4> textureProjGradOffset<T : __BuiltinArithmeticType, S : __ITextureShape, let N : int>(__Sampler<T, S, 0> s, vector<float,
    N> p, __Slope<S> dx, __Slope<S> dy, __Shift<S> offset)
{
    return textureGradOffset(s, __project<S>(p), dx, dy, offset);
}

/// The mip level that `texture` would read, and the level of detail before it is clamped.
[__spirv("OpImageQueryLod")]
float2 textureQueryLod<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Slope<S> p);
[__spirv("OpImageQueryLod")] float2 textureQueryLod<S : __ITextureShape, let A : int>(__Shadow<S, A> s, __Slope<S> p);
// The spelling of GL_ARB_texture_query_lod.
[__spirv("OpImageQueryLod")]
float2 textureQueryLOD<T : ITexelElement, S : __ITextureShape, let A : int, let shadow : int>(_Texture<T, S, A, 0, 0, 0, shadow, 1, 0> s,
    __Slope<S> p);

[__spirv("OpImageGather $0 $1 $2")]
vector<T, 4> textureGather<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p,
    int component = 0);
[__spirv("OpImageGather $0 $1 $3 ConstOffset $2")]
vector<T, 4> textureGatherOffset<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p,
    int2 offset, int component = 0);
[__spirv("OpImageGather $0 $1 $3 ConstOffsets $2")]
vector<T, 4> textureGatherOffsets<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Sampler<T, S, A> s, __Point<S, A> p,
    int2 offsets[4], int component = 0);
