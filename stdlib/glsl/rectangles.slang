// Rectangle textures, whose coordinates count texels. Vulkan has none, so the host binds an ordinary 2D texture and sampler,
// and each read divides by the size.

// The sample count, which SPIR-V ignores, keeps these apart from the 2D types.
typealias __AnyRectangle<T : __BuiltinArithmeticType, let combined : int> = _Texture<vector<T, 4>, __Shape2D, 0, 0, 1, 0, 0, combined, 0>;
typealias __Rectangle<T : __BuiltinArithmeticType> = __AnyRectangle<T, 1>;
typealias sampler2DRectShadow = _Texture<float, __Shape2D, 0, 0, 1, 0, 1, 1, 0>;

typealias sampler2DRect = __Rectangle<float>;
typealias texture2DRect = __AnyRectangle<float, 0>;
typealias image2DRect = image2D;
typealias isampler2DRect = __Rectangle<int>;
typealias itexture2DRect = __AnyRectangle<int, 0>;
typealias iimage2DRect = iimage2D;
typealias usampler2DRect = __Rectangle<uint>;
typealias utexture2DRect = __AnyRectangle<uint, 0>;
typealias uimage2DRect = uimage2D;

extension<T : ITexelElement, let isShadow : int> _Texture<T, __Shape2D, 0, 0, 1, 0, isShadow, 1, 0>
{
    [__builtin("combine")] __init(_Texture<vector<T.Element, 4>, __Shape2D, 0, 0, 1, 0, 0, 0, 0> texture, SamplerState state);
    [__builtin("combine")] __init(_Texture<vector<T.Element, 4>, __Shape2D, 0, 0, 1, 0, 0, 0, 0> texture, SamplerComparisonState state);
}

[__spirv("OpImageQuerySizeLod $0 0")]
int2 textureSize<T : ITexelElement, let shadow : int, let combined : int>(_Texture<T, __Shape2D, 0, 0, 1, 0, shadow, combined, 0> s);
[__spirv("OpImageFetch $0 $1 Lod 0")]
vector<T, 4> texelFetch<T : __BuiltinArithmeticType, let combined : int>(__AnyRectangle<T, combined> s, int2 p);
[__spirv("OpImageFetch $0 $1 Lod|ConstOffset 0 $2")]
vector<T, 4> texelFetchOffset<T : __BuiltinArithmeticType, let combined : int>(__AnyRectangle<T, combined> s, int2 p, int2 offset);

vector<T, 4> texture<T : __BuiltinArithmeticType>(__Rectangle<T> s, float2 p) { return s.SampleLevelZero(p / float2(textureSize(s))); }
vector<T, 4> textureOffset<T : __BuiltinArithmeticType>(__Rectangle<T> s, float2 p, int2 offset)
{
    return s.SampleLevelZero(p / float2(textureSize(s)), offset);
}
vector<T, 4> textureGrad<T : __BuiltinArithmeticType>(__Rectangle<T> s, float2 p, float2 dx, float2 dy)
{
    let size = float2(textureSize(s));
    return s.SampleGrad(p / size, dx / size, dy / size);
}
vector<T, 4> textureGradOffset<T : __BuiltinArithmeticType>(__Rectangle<T> s, float2 p, float2 dx, float2 dy, int2 offset)
{
    let size = float2(textureSize(s));
    return s.SampleGrad(p / size, dx / size, dy / size, offset);
}
vector<T, 4> textureProj<T : __BuiltinArithmeticType, let N : int>(__Rectangle<T> s, vector<float, N> p)
{
    return texture(s, __project<__Shape2D>(p));
}
vector<T, 4> textureProjOffset<T : __BuiltinArithmeticType, let N : int>(__Rectangle<T> s, vector<float, N> p, int2 offset)
{
    return textureOffset(s, __project<__Shape2D>(p), offset);
}
vector<T, 4> textureProjGrad<T : __BuiltinArithmeticType, let N : int>(__Rectangle<T> s, vector<float, N> p, float2 dx, float2 dy)
{
    return textureGrad(s, __project<__Shape2D>(p), dx, dy);
}
vector<T, 4> textureProjGradOffset<T : __BuiltinArithmeticType, let N : int>(__Rectangle<T> s, vector<float, N> p, float2 dx, float2 dy,
    int2 offset)
{
    return textureGradOffset(s, __project<__Shape2D>(p), dx, dy, offset);
}
vector<T, 4> textureGather<T : __BuiltinArithmeticType>(__Rectangle<T> s, float2 p, int component = 0)
{
    return s.__gather(p / float2(textureSize(s)), component);
}
vector<T, 4> textureGatherOffset<T : __BuiltinArithmeticType>(__Rectangle<T> s, float2 p, int2 offset, int component = 0)
{
    return s.__gather(p / float2(textureSize(s)), component, offset);
}
vector<T, 4> textureGatherOffsets<T : __BuiltinArithmeticType>(__Rectangle<T> s, float2 p, int2 offsets[4], int component = 0)
{
    return s.__gather(p / float2(textureSize(s)), component, offsets);
}

float texture(sampler2DRectShadow s, float3 p) { return s.SampleCmpLevelZero(p.xy / float2(textureSize(s)), p.z); }
float textureOffset(sampler2DRectShadow s, float3 p, int2 offset)
{
    return s.SampleCmpLevelZero(p.xy / float2(textureSize(s)), p.z, offset);
}
float textureGrad(sampler2DRectShadow s, float3 p, float2 dx, float2 dy)
{
    let size = float2(textureSize(s));
    return s.SampleCmpGrad(p.xy / size, p.z, dx / size, dy / size);
}
float textureGradOffset(sampler2DRectShadow s, float3 p, float2 dx, float2 dy, int2 offset)
{
    let size = float2(textureSize(s));
    return s.SampleCmpGrad(p.xy / size, p.z, dx / size, dy / size, offset);
}
float textureProj(sampler2DRectShadow s, float4 p) { return texture(s, p.xyz / p.w); }
float textureProjOffset(sampler2DRectShadow s, float4 p, int2 offset) { return textureOffset(s, p.xyz / p.w, offset); }
float textureProjGrad(sampler2DRectShadow s, float4 p, float2 dx, float2 dy) { return textureGrad(s, p.xyz / p.w, dx, dy); }
float textureProjGradOffset(sampler2DRectShadow s, float4 p, float2 dx, float2 dy, int2 offset)
{
    return textureGradOffset(s, p.xyz / p.w, dx, dy, offset);
}
float4 textureGather(sampler2DRectShadow s, float2 p, float reference) { return s.__gatherCmp(p / float2(textureSize(s)), reference); }
float4 textureGatherOffset(sampler2DRectShadow s, float2 p, float reference, int2 offset)
{
    return s.__gatherCmp(p / float2(textureSize(s)), reference, offset);
}
float4 textureGatherOffsets(sampler2DRectShadow s, float2 p, float reference, int2 offsets[4])
{
    return s.__gatherCmp(p / float2(textureSize(s)), reference, offsets);
}
