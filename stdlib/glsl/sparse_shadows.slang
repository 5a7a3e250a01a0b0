// Reads of sparse textures that compare each texel with a reference.

int sparseTextureARB(samplerCubeArrayShadow s, float4 p, float reference, out float texel)
{
    let read = spirv_asm { result : $$__Sparse<float> = OpImageSparseSampleDrefImplicitLod $s $p $reference };
    return __residency(read, texel);
}
int sparseTextureClampARB(samplerCubeArrayShadow s, float4 p, float reference, float lowest, out float texel)
{
    let read = spirv_asm { result : $$__Sparse<float> = OpImageSparseSampleDrefImplicitLod $s $p $reference MinLod $lowest };
    return __residency(read, texel);
}

int sparseTextureARB<S : __ITextureShape, let A : int, let N : int>(__Shadow<S, A> s, vector<float, N> p, out float texel)
{
    let read = spirv_asm { result : $$__Sparse<float> = OpImageSparseSampleDrefImplicitLod $s $(__shadowPoint<S, A>(p)) $(p[N - 1]) };
    return __residency(read, texel);
}
int sparseTextureARB<S : __ITextureShape, let A : int, let N : int>(__Shadow<S, A> s, vector<float, N> p, out float texel, float bias)
{
    let read = spirv_asm
    {
        result : $$__Sparse<float> = OpImageSparseSampleDrefImplicitLod $s $(__shadowPoint<S, A>(p)) $(p[N - 1]) Bias $bias
    };
    return __residency(read, texel);
}
int sparseTextureOffsetARB<S : __ITextureShape, let A : int, let N : int>(__Shadow<S, A> s, vector<float, N> p, __Shift<S> offset,
    out float texel)
{
    let read = spirv_asm
    {
        result : $$__Sparse<float> = OpImageSparseSampleDrefImplicitLod $s $(__shadowPoint<S, A>(p)) $(p[N - 1]) ConstOffset $offset
    };
    return __residency(read, texel);
}
int sparseTextureOffsetARB<S : __ITextureShape, let A : int, let N : int>(__Shadow<S, A> s, vector<float, N> p, __Shift<S> offset,
    out float texel, float bias)
{
    let read = spirv_asm
    {
        result : $$__Sparse<float> = OpImageSparseSampleDrefImplicitLod $s $(__shadowPoint<S, A>(p)) $(p[N - 1])
            Bias|ConstOffset $bias $offset
    };
    return __residency(read, texel);
}
int sparseTextureClampARB<S : __ITextureShape, let A : int, let N : int>(__Shadow<S, A> s, vector<float, N> p, float lowest,
    out float texel)
{
    let read = spirv_asm
    {
        result : $$__Sparse<float> = OpImageSparseSampleDrefImplicitLod $s $(__shadowPoint<S, A>(p)) $(p[N - 1]) MinLod $lowest
    };
    return __residency(read, texel);
}
int sparseTextureClampARB<S : __ITextureShape, let A : int, let N : int>(__Shadow<S, A> s, vector<float, N> p, float lowest,
    out float texel, float bias)
{
    let read = spirv_asm
    {
        result : $$__Sparse<float> = OpImageSparseSampleDrefImplicitLod $s $(__shadowPoint<S, A>(p)) $(p[N - 1]) Bias|MinLod $bias $lowest
    };
    return __residency(read, texel);
}
int sparseTextureOffsetClampARB<S : __ITextureShape, let A : int, let N : int>(__Shadow<S, A> s, vector<float, N> p, __Shift<S> offset,
    float lowest, out float texel)
{
    let read = spirv_asm
    {
        result : $$__Sparse<float> = OpImageSparseSampleDrefImplicitLod $s $(__shadowPoint<S, A>(p)) $(p[N - 1])
            ConstOffset|MinLod $offset $lowest
    };
    return __residency(read, texel);
}
int sparseTextureOffsetClampARB<S : __ITextureShape, let A : int, let N : int>(__Shadow<S, A> s, vector<float, N> p, __Shift<S> offset,
    float lowest, out float texel, float bias)
{
    let read = spirv_asm
    {
        result : $$__Sparse<float> = OpImageSparseSampleDrefImplicitLod $s $(__shadowPoint<S, A>(p)) $(p[N - 1])
            Bias|ConstOffset|MinLod $bias $offset $lowest
    };
    return __residency(read, texel);
}
int sparseTextureLodARB<S : __ITextureShape, let A : int, let N : int>(__Shadow<S, A> s, vector<float, N> p, float lod, out float texel)
{
    let read = spirv_asm
    {
        result : $$__Sparse<float> = OpImageSparseSampleDrefExplicitLod $s $(__shadowPoint<S, A>(p)) $(p[N - 1]) Lod $lod
    };
    return __residency(read, texel);
}
int sparseTextureLodOffsetARB<S : __ITextureShape, let A : int, let N : int>(__Shadow<S, A> s, vector<float, N> p, float lod,
    __Shift<S> offset, out float texel)
{
    let read = spirv_asm
    {
        result : $$__Sparse<float> = OpImageSparseSampleDrefExplicitLod $s $(__shadowPoint<S, A>(p)) $(p[N - 1])
            Lod|ConstOffset $lod $offset
    };
    return __residency(read, texel);
}
int sparseTextureGradARB<S : __ITextureShape, let A : int, let N : int>(__Shadow<S, A> s, vector<float, N> p, __Slope<S> dx, __Slope<S> dy,
    out float texel)
{
    let read = spirv_asm
    {
        result : $$__Sparse<float> = OpImageSparseSampleDrefExplicitLod $s $(__shadowPoint<S, A>(p)) $(p[N - 1]) Grad $dx $dy
    };
    return __residency(read, texel);
}
int sparseTextureGradOffsetARB<S : __ITextureShape, let A : int, let N : int>(__Shadow<S, A> s, vector<float, N> p, __Slope<S> dx,
    __Slope<S> dy, __Shift<S> offset, out float texel)
{
    let read = spirv_asm
    {
        result : $$__Sparse<float> = OpImageSparseSampleDrefExplicitLod $s $(__shadowPoint<S, A>(p)) $(p[N - 1])
            Grad|ConstOffset $dx $dy $offset
    };
    return __residency(read, texel);
}
int sparseTextureGradClampARB<S : __ITextureShape, let A : int, let N : int>(__Shadow<S, A> s, vector<float, N> p, __Slope<S> dx,
    __Slope<S> dy, float lowest, out float texel)
{
    let read = spirv_asm
    {
        result : $$__Sparse<float> = OpImageSparseSampleDrefExplicitLod $s $(__shadowPoint<S, A>(p)) $(p[N - 1]) Grad|MinLod $dx $dy $lowest
    };
    return __residency(read, texel);
}
int sparseTextureGradOffsetClampARB<S : __ITextureShape, let A : int, let N : int>(__Shadow<S, A> s, vector<float, N> p, __Slope<S> dx,
    __Slope<S> dy, __Shift<S> offset, float lowest, out float texel)
{
    let read = spirv_asm
    {
        result : $$__Sparse<float> = OpImageSparseSampleDrefExplicitLod $s $(__shadowPoint<S, A>(p)) $(p[N - 1])
            Grad|ConstOffset|MinLod $dx $dy $offset $lowest
    };
    return __residency(read, texel);
}

int sparseTextureGatherARB<S : __ITextureShape, let A : int>(__Shadow<S, A> s, __Point<S, A> p, float reference, out float4 texel)
{
    return __residency(s.__sparseGatherCmp(p, reference), texel);
}
int sparseTextureGatherOffsetARB<S : __ITextureShape, let A : int>(__Shadow<S, A> s, __Point<S, A> p, float reference, __Shift<S> offset,
    out float4 texel)
{
    return __residency(s.__sparseGatherCmp(p, reference, offset), texel);
}
int sparseTextureGatherOffsetsARB<S : __ITextureShape, let A : int>(__Shadow<S, A> s, __Point<S, A> p, float reference,
    __Shift<S> offsets[4], out float4 texel)
{
    return __residency(s.__sparseGatherCmp(p, reference, offsets), texel);
}
