// Reads that compare each texel with a reference, which is usually the coordinate's last component.

vector<float, S.dimensions + A> __shadowPoint<S : __ITextureShape, let A : int, let N : int>(vector<float, N> p)
{
    static_assert(N == max(3, S.dimensions + A + 1), "the coordinate has the wrong number of components for this sampler");
    return __convert<__Point<S, A>>(p);
}

// An array of cubes needs all four components for the point.
float texture(samplerCubeArrayShadow s, float4 p, float reference) { return s.SampleCmp(p, reference); }
float texture(samplerCubeArrayShadow s, float4 p, float reference, float bias) { return s.SampleCmpBias(p, reference, bias); }
float textureLod(samplerCubeArrayShadow s, float4 p, float reference, float lod) { return s.SampleCmpLevel(p, reference, lod); }
float textureClampARB(samplerCubeArrayShadow s, float4 p, float reference, float lowest)
{
    return spirv_asm { result : $$float = OpImageSampleDrefImplicitLod $s $p $reference MinLod $lowest };
}

float texture<S : __ITextureShape, let A : int, let N : int>(__Shadow<S, A> s, vector<float, N> p)
{
    return s.SampleCmp(__shadowPoint<S, A>(p), p[N - 1]);
}
float texture<S : __ITextureShape, let A : int, let N : int>(__Shadow<S, A> s, vector<float, N> p, float bias)
{
    return s.SampleCmpBias(__shadowPoint<S, A>(p), p[N - 1], bias);
}
float textureOffset<S : __ITextureShape, let A : int, let N : int>(__Shadow<S, A> s, vector<float, N> p, __Shift<S> offset)
{
    return s.SampleCmp(__shadowPoint<S, A>(p), p[N - 1], offset);
}
float textureOffset<S : __ITextureShape, let A : int, let N : int>(__Shadow<S, A> s, vector<float, N> p, __Shift<S> offset, float bias)
{
    return s.SampleCmpBias(__shadowPoint<S, A>(p), p[N - 1], bias, offset);
}
float textureLod<S : __ITextureShape, let A : int, let N : int>(__Shadow<S, A> s, vector<float, N> p, float lod)
{
    return s.SampleCmpLevel(__shadowPoint<S, A>(p), p[N - 1], lod);
}
float textureLodOffset<S : __ITextureShape, let A : int, let N : int>(__Shadow<S, A> s, vector<float, N> p, float lod, __Shift<S> offset)
{
    return s.SampleCmpLevel(__shadowPoint<S, A>(p), p[N - 1], lod, offset);
}
float textureGrad<S : __ITextureShape, let A : int, let N : int>(__Shadow<S, A> s, vector<float, N> p, __Slope<S> dx, __Slope<S> dy)
{
    return s.SampleCmpGrad(__shadowPoint<S, A>(p), p[N - 1], dx, dy);
}
float textureGradOffset<S : __ITextureShape, let A : int, let N : int>(__Shadow<S, A> s, vector<float, N> p, __Slope<S> dx, __Slope<S> dy,
    __Shift<S> offset)
{
    return s.SampleCmpGrad(__shadowPoint<S, A>(p), p[N - 1], dx, dy, offset);
}

float textureClampARB<S : __ITextureShape, let A : int, let N : int>(__Shadow<S, A> s, vector<float, N> p, float lowest)
{
    return spirv_asm { result : $$float = OpImageSampleDrefImplicitLod $s $(__shadowPoint<S, A>(p)) $(p[N - 1]) MinLod $lowest };
}
float textureClampARB<S : __ITextureShape, let A : int, let N : int>(__Shadow<S, A> s, vector<float, N> p, float lowest, float bias)
{
    return spirv_asm { result : $$float = OpImageSampleDrefImplicitLod $s $(__shadowPoint<S, A>(p)) $(p[N - 1]) Bias|MinLod $bias $lowest };
}
float textureOffsetClampARB<S : __ITextureShape, let A : int, let N : int>(__Shadow<S, A> s, vector<float, N> p, __Shift<S> offset,
    float lowest)
{
    return spirv_asm
    {
        result : $$float = OpImageSampleDrefImplicitLod $s $(__shadowPoint<S, A>(p)) $(p[N - 1]) ConstOffset|MinLod $offset $lowest
    };
}
float textureOffsetClampARB<S : __ITextureShape, let A : int, let N : int>(__Shadow<S, A> s, vector<float, N> p, __Shift<S> offset,
    float lowest, float bias)
{
    return spirv_asm
    {
        result : $$float = OpImageSampleDrefImplicitLod $s $(__shadowPoint<S, A>(p)) $(p[N - 1])
            Bias|ConstOffset|MinLod $bias $offset $lowest
    };
}
float textureGradClampARB<S : __ITextureShape, let A : int, let N : int>(__Shadow<S, A> s, vector<float, N> p, __Slope<S> dx,
    __Slope<S> dy, float lowest)
{
    return spirv_asm
    {
        result : $$float = OpImageSampleDrefExplicitLod $s $(__shadowPoint<S, A>(p)) $(p[N - 1]) Grad|MinLod $dx $dy $lowest
    };
}
float textureGradOffsetClampARB<S : __ITextureShape, let A : int, let N : int>(__Shadow<S, A> s, vector<float, N> p, __Slope<S> dx,
    __Slope<S> dy, __Shift<S> offset, float lowest)
{
    return spirv_asm
    {
        result : $$float = OpImageSampleDrefExplicitLod $s $(__shadowPoint<S, A>(p)) $(p[N - 1])
            Grad|ConstOffset|MinLod $dx $dy $offset $lowest
    };
}

float textureProj<S : __ITextureShape>(__Shadow<S, 0> s, float4 p) { return s.SampleCmp(__project<S>(p), p.z / p.w); }
float textureProj<S : __ITextureShape>(__Shadow<S, 0> s, float4 p, float bias) { return s.SampleCmpBias(__project<S>(p), p.z / p.w, bias); }
float textureProjOffset<S : __ITextureShape>(__Shadow<S, 0> s, float4 p, __Shift<S> offset)
{
    return s.SampleCmp(__project<S>(p), p.z / p.w, offset);
}
float textureProjOffset<S : __ITextureShape>(__Shadow<S, 0> s, float4 p, __Shift<S> offset, float bias)
{
    return s.SampleCmpBias(__project<S>(p), p.z / p.w, bias, offset);
}
float textureProjLod<S : __ITextureShape>(__Shadow<S, 0> s, float4 p, float lod)
{
    return s.SampleCmpLevel(__project<S>(p), p.z / p.w, lod);
}
float textureProjLodOffset<S : __ITextureShape>(__Shadow<S, 0> s, float4 p, float lod, __Shift<S> offset)
{
    return s.SampleCmpLevel(__project<S>(p), p.z / p.w, lod, offset);
}
float textureProjGrad<S : __ITextureShape>(__Shadow<S, 0> s, float4 p, __Slope<S> dx, __Slope<S> dy)
{
    return s.SampleCmpGrad(__project<S>(p), p.z / p.w, dx, dy);
}
float textureProjGradOffset<S : __ITextureShape>(__Shadow<S, 0> s, float4 p, __Slope<S> dx, __Slope<S> dy, __Shift<S> offset)
{
    return s.SampleCmpGrad(__project<S>(p), p.z / p.w, dx, dy, offset);
}

[__spirv("OpImageDrefGather $0 $1 $2")]
float4 textureGather<S : __ITextureShape, let A : int>(__Shadow<S, A> s, __Point<S, A> p, float reference);
[__spirv("OpImageDrefGather $0 $1 $2 ConstOffset $3")]
float4 textureGatherOffset<S : __ITextureShape, let A : int>(__Shadow<S, A> s, __Point<S, A> p, float reference, int2 offset);
[__spirv("OpImageDrefGather $0 $1 $2 ConstOffsets $3")]
float4 textureGatherOffsets<S : __ITextureShape, let A : int>(__Shadow<S, A> s, __Point<S, A> p, float reference, int2 offsets[4]);
