// The names of textures. `N` is the sample count, which SPIR-V ignores, and `F` the image format.

typealias Texture1D<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = _Texture<T, __Shape1D, 0, 0, N, 0, 0, 0, F>;
typealias Texture1DArray<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = _Texture<T, __Shape1D, 1, 0, N, 0, 0, 0, F>;
typealias Texture2D<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = _Texture<T, __Shape2D, 0, 0, N, 0, 0, 0, F>;
typealias texture2D = Texture2D<float4>;
typealias Texture2DArray<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = _Texture<T, __Shape2D, 1, 0, N, 0, 0, 0, F>;
typealias Texture2DMS<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = _Texture<T, __Shape2D, 0, 1, N, 0, 0, 0, F>;
typealias Texture2DMSArray<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = _Texture<T, __Shape2D, 1, 1, N, 0, 0, 0, F>;
typealias Texture3D<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = _Texture<T, __Shape3D, 0, 0, N, 0, 0, 0, F>;
typealias TextureCube<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = _Texture<T, __ShapeCube, 0, 0, N, 0, 0, 0, F>;
typealias TextureCubeArray<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = _Texture<T, __ShapeCube, 1, 0, N, 0, 0, 0, F>;

typealias Sampler1D<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = _Texture<T, __Shape1D, 0, 0, N, 0, 0, 1, F>;
typealias Sampler1DArray<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = _Texture<T, __Shape1D, 1, 0, N, 0, 0, 1, F>;
typealias Sampler2D<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = _Texture<T, __Shape2D, 0, 0, N, 0, 0, 1, F>;
typealias Sampler2DArray<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = _Texture<T, __Shape2D, 1, 0, N, 0, 0, 1, F>;
typealias Sampler2DMS<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = _Texture<T, __Shape2D, 0, 1, N, 0, 0, 1, F>;
typealias Sampler2DMSArray<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = _Texture<T, __Shape2D, 1, 1, N, 0, 0, 1, F>;
typealias Sampler3D<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = _Texture<T, __Shape3D, 0, 0, N, 0, 0, 1, F>;
typealias SamplerCube<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = _Texture<T, __ShapeCube, 0, 0, N, 0, 0, 1, F>;
typealias SamplerCubeArray<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = _Texture<T, __ShapeCube, 1, 0, N, 0, 0, 1, F>;

typealias RWTexture1D<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = _Texture<T, __Shape1D, 0, 0, N, 1, 0, 0, F>;
typealias RWTexture1DArray<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = _Texture<T, __Shape1D, 1, 0, N, 1, 0, 0, F>;
typealias RWTexture2D<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = _Texture<T, __Shape2D, 0, 0, N, 1, 0, 0, F>;
typealias RWTexture2DArray<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = _Texture<T, __Shape2D, 1, 0, N, 1, 0, 0, F>;
typealias RWTexture2DMS<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = _Texture<T, __Shape2D, 0, 1, N, 1, 0, 0, F>;
typealias RWTexture2DMSArray<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = _Texture<T, __Shape2D, 1, 1, N, 1, 0, 0, F>;
typealias RWTexture3D<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = _Texture<T, __Shape3D, 0, 0, N, 1, 0, 0, F>;

typealias WTexture1D<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = _Texture<T, __Shape1D, 0, 0, N, 2, 0, 0, F>;
typealias WTexture1DArray<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = _Texture<T, __Shape1D, 1, 0, N, 2, 0, 0, F>;
typealias WTexture2D<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = _Texture<T, __Shape2D, 0, 0, N, 2, 0, 0, F>;
typealias WTexture2DArray<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = _Texture<T, __Shape2D, 1, 0, N, 2, 0, 0, F>;
typealias WTexture3D<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = _Texture<T, __Shape3D, 0, 0, N, 2, 0, 0, F>;

typealias RasterizerOrderedTexture1D<T : ITexelElement = float4, let N : int = 0, let F : int = 0> =
    _Texture<T, __Shape1D, 0, 0, N, 3, 0, 0, F>;
typealias RasterizerOrderedTexture1DArray<T : ITexelElement = float4, let N : int = 0, let F : int = 0> =
    _Texture<T, __Shape1D, 1, 0, N, 3, 0, 0, F>;
typealias RasterizerOrderedTexture2D<T : ITexelElement = float4, let N : int = 0, let F : int = 0> =
    _Texture<T, __Shape2D, 0, 0, N, 3, 0, 0, F>;
typealias RasterizerOrderedTexture2DArray<T : ITexelElement = float4, let N : int = 0, let F : int = 0> =
    _Texture<T, __Shape2D, 1, 0, N, 3, 0, 0, F>;
typealias RasterizerOrderedTexture3D<T : ITexelElement = float4, let N : int = 0, let F : int = 0> =
    _Texture<T, __Shape3D, 0, 0, N, 3, 0, 0, F>;

// A storage image has no sampler, so these are the textures above under other names.
typealias RWSampler1D<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = RWTexture1D<T, N, F>;
typealias RWSampler1DArray<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = RWTexture1DArray<T, N, F>;
typealias RWSampler2D<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = RWTexture2D<T, N, F>;
typealias RWSampler2DArray<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = RWTexture2DArray<T, N, F>;
typealias RWSampler2DMS<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = RWTexture2DMS<T, N, F>;
typealias RWSampler2DMSArray<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = RWTexture2DMSArray<T, N, F>;
typealias RWSampler3D<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = RWTexture3D<T, N, F>;
typealias WSampler1D<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = WTexture1D<T, N, F>;
typealias WSampler1DArray<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = WTexture1DArray<T, N, F>;
typealias WSampler2D<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = WTexture2D<T, N, F>;
typealias WSampler2DArray<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = WTexture2DArray<T, N, F>;
typealias WSampler3D<T : ITexelElement = float4, let N : int = 0, let F : int = 0> = WTexture3D<T, N, F>;
typealias RasterizerOrderedSampler1D<T : ITexelElement = float4, let N : int = 0, let F : int = 0> =
    RasterizerOrderedTexture1D<T, N, F>;
typealias RasterizerOrderedSampler1DArray<T : ITexelElement = float4, let N : int = 0, let F : int = 0> =
    RasterizerOrderedTexture1DArray<T, N, F>;
typealias RasterizerOrderedSampler2D<T : ITexelElement = float4, let N : int = 0, let F : int = 0> =
    RasterizerOrderedTexture2D<T, N, F>;
typealias RasterizerOrderedSampler2DArray<T : ITexelElement = float4, let N : int = 0, let F : int = 0> =
    RasterizerOrderedTexture2DArray<T, N, F>;
typealias RasterizerOrderedSampler3D<T : ITexelElement = float4, let N : int = 0, let F : int = 0> =
    RasterizerOrderedTexture3D<T, N, F>;

typealias DepthTexture1D<let F : int = 0> = _Texture<float, __Shape1D, 0, 0, 0, 0, 1, 0, F>;
typealias DepthTexture1DArray<let F : int = 0> = _Texture<float, __Shape1D, 1, 0, 0, 0, 1, 0, F>;
typealias DepthTexture2D<let F : int = 0> = _Texture<float, __Shape2D, 0, 0, 0, 0, 1, 0, F>;
typealias DepthTexture2DArray<let F : int = 0> = _Texture<float, __Shape2D, 1, 0, 0, 0, 1, 0, F>;
typealias DepthTexture2DMS<let F : int = 0> = _Texture<float, __Shape2D, 0, 1, 0, 0, 1, 0, F>;
typealias DepthTexture2DMSArray<let F : int = 0> = _Texture<float, __Shape2D, 1, 1, 0, 0, 1, 0, F>;
typealias DepthTexture3D<let F : int = 0> = _Texture<float, __Shape3D, 0, 0, 0, 0, 1, 0, F>;
typealias DepthTextureCube<let F : int = 0> = _Texture<float, __ShapeCube, 0, 0, 0, 0, 1, 0, F>;
typealias DepthTextureCubeArray<let F : int = 0> = _Texture<float, __ShapeCube, 1, 0, 0, 0, 1, 0, F>;

typealias Sampler1DShadow<let F : int = 0> = _Texture<float, __Shape1D, 0, 0, 0, 0, 1, 1, F>;
typealias Sampler1DArrayShadow<let F : int = 0> = _Texture<float, __Shape1D, 1, 0, 0, 0, 1, 1, F>;
typealias Sampler2DShadow<let F : int = 0> = _Texture<float, __Shape2D, 0, 0, 0, 0, 1, 1, F>;
typealias Sampler2DArrayShadow<let F : int = 0> = _Texture<float, __Shape2D, 1, 0, 0, 0, 1, 1, F>;
typealias Sampler2DMSShadow<let F : int = 0> = _Texture<float, __Shape2D, 0, 1, 0, 0, 1, 1, F>;
typealias Sampler2DMSArrayShadow<let F : int = 0> = _Texture<float, __Shape2D, 1, 1, 0, 0, 1, 1, F>;
typealias Sampler3DShadow<let F : int = 0> = _Texture<float, __Shape3D, 0, 0, 0, 0, 1, 1, F>;
typealias SamplerCubeShadow<let F : int = 0> = _Texture<float, __ShapeCube, 0, 0, 0, 0, 1, 1, F>;
typealias SamplerCubeArrayShadow<let F : int = 0> = _Texture<float, __ShapeCube, 1, 0, 0, 0, 1, 1, F>;

typealias Buffer<T : ITexelElement, let F : int = 0> = _Texture<T, __ShapeBuffer, 0, 0, 0, 0, 0, 0, F>;
typealias RWBuffer<T : ITexelElement, let F : int = 0> = _Texture<T, __ShapeBuffer, 0, 0, 0, 1, 0, 0, F>;
typealias RasterizerOrderedBuffer<T : ITexelElement = float4, let F : int = 0> = _Texture<T, __ShapeBuffer, 0, 0, 0, 3, 0, 0, F>;

typealias SubpassInput<T : ITexelElement = float4> = __SubpassInput<T, 0>;
typealias SubpassInputMS<T : ITexelElement = float4> = __SubpassInput<T, 1>;

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let isMS : int, let sampleCount : int, let access : int,
    let isShadow : int, let isCombined : int, let format : int>
_Texture<T, Shape, isArray, isMS, sampleCount, access, isShadow, isCombined, format>
{
    typealias __Texel = vector<T.Element, 4>;
    typealias __Location = vector<float, Shape.dimensions + isArray>;
    typealias __Direction = vector<float, Shape.dimensions>;
    typealias __Offset = vector<int, Shape.planeDimensions>;
    typealias __Position = vector<int, Shape.dimensions + isArray>;
    typealias __Index = vector<uint, Shape.dimensions + isArray>;
    /// A position followed by a mip level or a sample.
    typealias __LevelPosition = vector<int, Shape.dimensions + isArray + 1>;
    typealias __Size = vector<uint, Shape.planeDimensions + isArray>;
}

/// What a sparse instruction returns.
struct __Sparse<V> { uint residency; V texel; }

V __splitSparse<V>(__Sparse<V> result, out uint status)
{
    status = result.residency;
    return result.texel;
}

/// Whether every texel behind the `status` of a read was resident.
[__spirv("OpImageSparseTexelsResident")] bool CheckAccessFullyMapped(uint status);
