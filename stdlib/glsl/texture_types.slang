// The names of samplers, textures, images and subpass inputs.

typealias sampler = SamplerState;
typealias samplerShadow = SamplerComparisonState;

typealias __AnyTexture<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int, let MS : int, let combined : int> =
    _Texture<vector<T, 4>, S, A, MS, 0, 0, 0, combined, 0>;
// `A` is 1 for an array of layers, and `MS` for several samples to a texel.
typealias __Sampler<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int> = __AnyTexture<T, S, A, 0, 1>;
typealias __Shadow<S : __ITextureShape, let A : int> = _Texture<float, S, A, 0, 0, 0, 1, 1, 0>;
typealias __Image<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int, let MS : int> =
    _Texture<vector<T, 4>, S, A, MS, 0, 1, 0, 0, 0>;

extension<T : ITexelElement, S : __ITextureShape, let A : int, let MS : int, let isShadow : int> _Texture<T, S, A, MS, 0, 0, isShadow, 1, 0>
{
    /// `sampler2D(texture, sampler)`. Either kind of sampler will do.
    [__builtin("combine")] __init(_Texture<vector<T.Element, 4>, S, A, MS, 0, 0, 0, 0, 0> texture, SamplerState state);
    [__builtin("combine")] __init(_Texture<vector<T.Element, 4>, S, A, MS, 0, 0, 0, 0, 0> texture, SamplerComparisonState state);
}

typealias sampler1DShadow = __Shadow<__Shape1D, 0>;
typealias sampler1DArrayShadow = __Shadow<__Shape1D, 1>;
typealias sampler2DShadow = __Shadow<__Shape2D, 0>;
typealias sampler2DArrayShadow = __Shadow<__Shape2D, 1>;
typealias samplerCubeShadow = __Shadow<__ShapeCube, 0>;
typealias samplerCubeArrayShadow = __Shadow<__ShapeCube, 1>;

typealias sampler1D = __AnyTexture<float, __Shape1D, 0, 0, 1>;
typealias sampler1DArray = __AnyTexture<float, __Shape1D, 1, 0, 1>;
typealias sampler2D = __AnyTexture<float, __Shape2D, 0, 0, 1>;
typealias sampler2DArray = __AnyTexture<float, __Shape2D, 1, 0, 1>;
typealias sampler2DMS = __AnyTexture<float, __Shape2D, 0, 1, 1>;
typealias sampler2DMSArray = __AnyTexture<float, __Shape2D, 1, 1, 1>;
typealias sampler3D = __AnyTexture<float, __Shape3D, 0, 0, 1>;
typealias samplerCube = __AnyTexture<float, __ShapeCube, 0, 0, 1>;
typealias samplerCubeArray = __AnyTexture<float, __ShapeCube, 1, 0, 1>;
typealias samplerBuffer = __AnyTexture<float, __ShapeBuffer, 0, 0, 1>;

typealias texture1D = __AnyTexture<float, __Shape1D, 0, 0, 0>;
typealias texture1DArray = __AnyTexture<float, __Shape1D, 1, 0, 0>;
typealias texture2D = __AnyTexture<float, __Shape2D, 0, 0, 0>;
typealias texture2DArray = __AnyTexture<float, __Shape2D, 1, 0, 0>;
typealias texture2DMS = __AnyTexture<float, __Shape2D, 0, 1, 0>;
typealias texture2DMSArray = __AnyTexture<float, __Shape2D, 1, 1, 0>;
typealias texture3D = __AnyTexture<float, __Shape3D, 0, 0, 0>;
typealias textureCube = __AnyTexture<float, __ShapeCube, 0, 0, 0>;
typealias textureCubeArray = __AnyTexture<float, __ShapeCube, 1, 0, 0>;
typealias textureBuffer = __AnyTexture<float, __ShapeBuffer, 0, 0, 0>;

typealias image1D = __Image<float, __Shape1D, 0, 0>;
typealias image1DArray = __Image<float, __Shape1D, 1, 0>;
typealias image2D = __Image<float, __Shape2D, 0, 0>;
typealias image2DArray = __Image<float, __Shape2D, 1, 0>;
typealias image2DMS = __Image<float, __Shape2D, 0, 1>;
typealias image2DMSArray = __Image<float, __Shape2D, 1, 1>;
typealias image3D = __Image<float, __Shape3D, 0, 0>;
typealias imageCube = __Image<float, __ShapeCube, 0, 0>;
typealias imageCubeArray = __Image<float, __ShapeCube, 1, 0>;
typealias imageBuffer = __Image<float, __ShapeBuffer, 0, 0>;

typealias subpassInput = SubpassInput<float4>;
typealias subpassInputMS = SubpassInputMS<float4>;

typealias isampler1D = __AnyTexture<int, __Shape1D, 0, 0, 1>;
typealias isampler1DArray = __AnyTexture<int, __Shape1D, 1, 0, 1>;
typealias isampler2D = __AnyTexture<int, __Shape2D, 0, 0, 1>;
typealias isampler2DArray = __AnyTexture<int, __Shape2D, 1, 0, 1>;
typealias isampler2DMS = __AnyTexture<int, __Shape2D, 0, 1, 1>;
typealias isampler2DMSArray = __AnyTexture<int, __Shape2D, 1, 1, 1>;
typealias isampler3D = __AnyTexture<int, __Shape3D, 0, 0, 1>;
typealias isamplerCube = __AnyTexture<int, __ShapeCube, 0, 0, 1>;
typealias isamplerCubeArray = __AnyTexture<int, __ShapeCube, 1, 0, 1>;
typealias isamplerBuffer = __AnyTexture<int, __ShapeBuffer, 0, 0, 1>;

typealias itexture1D = __AnyTexture<int, __Shape1D, 0, 0, 0>;
typealias itexture1DArray = __AnyTexture<int, __Shape1D, 1, 0, 0>;
typealias itexture2D = __AnyTexture<int, __Shape2D, 0, 0, 0>;
typealias itexture2DArray = __AnyTexture<int, __Shape2D, 1, 0, 0>;
typealias itexture2DMS = __AnyTexture<int, __Shape2D, 0, 1, 0>;
typealias itexture2DMSArray = __AnyTexture<int, __Shape2D, 1, 1, 0>;
typealias itexture3D = __AnyTexture<int, __Shape3D, 0, 0, 0>;
typealias itextureCube = __AnyTexture<int, __ShapeCube, 0, 0, 0>;
typealias itextureCubeArray = __AnyTexture<int, __ShapeCube, 1, 0, 0>;
typealias itextureBuffer = __AnyTexture<int, __ShapeBuffer, 0, 0, 0>;

typealias iimage1D = __Image<int, __Shape1D, 0, 0>;
typealias iimage1DArray = __Image<int, __Shape1D, 1, 0>;
typealias iimage2D = __Image<int, __Shape2D, 0, 0>;
typealias iimage2DArray = __Image<int, __Shape2D, 1, 0>;
typealias iimage2DMS = __Image<int, __Shape2D, 0, 1>;
typealias iimage2DMSArray = __Image<int, __Shape2D, 1, 1>;
typealias iimage3D = __Image<int, __Shape3D, 0, 0>;
typealias iimageCube = __Image<int, __ShapeCube, 0, 0>;
typealias iimageCubeArray = __Image<int, __ShapeCube, 1, 0>;
typealias iimageBuffer = __Image<int, __ShapeBuffer, 0, 0>;

typealias isubpassInput = SubpassInput<int4>;
typealias isubpassInputMS = SubpassInputMS<int4>;

typealias usampler1D = __AnyTexture<uint, __Shape1D, 0, 0, 1>;
typealias usampler1DArray = __AnyTexture<uint, __Shape1D, 1, 0, 1>;
typealias usampler2D = __AnyTexture<uint, __Shape2D, 0, 0, 1>;
typealias usampler2DArray = __AnyTexture<uint, __Shape2D, 1, 0, 1>;
typealias usampler2DMS = __AnyTexture<uint, __Shape2D, 0, 1, 1>;
typealias usampler2DMSArray = __AnyTexture<uint, __Shape2D, 1, 1, 1>;
typealias usampler3D = __AnyTexture<uint, __Shape3D, 0, 0, 1>;
typealias usamplerCube = __AnyTexture<uint, __ShapeCube, 0, 0, 1>;
typealias usamplerCubeArray = __AnyTexture<uint, __ShapeCube, 1, 0, 1>;
typealias usamplerBuffer = __AnyTexture<uint, __ShapeBuffer, 0, 0, 1>;

typealias utexture1D = __AnyTexture<uint, __Shape1D, 0, 0, 0>;
typealias utexture1DArray = __AnyTexture<uint, __Shape1D, 1, 0, 0>;
typealias utexture2D = __AnyTexture<uint, __Shape2D, 0, 0, 0>;
typealias utexture2DArray = __AnyTexture<uint, __Shape2D, 1, 0, 0>;
typealias utexture2DMS = __AnyTexture<uint, __Shape2D, 0, 1, 0>;
typealias utexture2DMSArray = __AnyTexture<uint, __Shape2D, 1, 1, 0>;
typealias utexture3D = __AnyTexture<uint, __Shape3D, 0, 0, 0>;
typealias utextureCube = __AnyTexture<uint, __ShapeCube, 0, 0, 0>;
typealias utextureCubeArray = __AnyTexture<uint, __ShapeCube, 1, 0, 0>;
typealias utextureBuffer = __AnyTexture<uint, __ShapeBuffer, 0, 0, 0>;

typealias uimage1D = __Image<uint, __Shape1D, 0, 0>;
typealias uimage1DArray = __Image<uint, __Shape1D, 1, 0>;
typealias uimage2D = __Image<uint, __Shape2D, 0, 0>;
typealias uimage2DArray = __Image<uint, __Shape2D, 1, 0>;
typealias uimage2DMS = __Image<uint, __Shape2D, 0, 1>;
typealias uimage2DMSArray = __Image<uint, __Shape2D, 1, 1>;
typealias uimage3D = __Image<uint, __Shape3D, 0, 0>;
typealias uimageCube = __Image<uint, __ShapeCube, 0, 0>;
typealias uimageCubeArray = __Image<uint, __ShapeCube, 1, 0>;
typealias uimageBuffer = __Image<uint, __ShapeBuffer, 0, 0>;

typealias usubpassInput = SubpassInput<uint4>;
typealias usubpassInputMS = SubpassInputMS<uint4>;

typealias i64image1D = __Image<int64_t, __Shape1D, 0, 0>;
typealias i64image1DArray = __Image<int64_t, __Shape1D, 1, 0>;
typealias i64image2D = __Image<int64_t, __Shape2D, 0, 0>;
typealias i64image2DArray = __Image<int64_t, __Shape2D, 1, 0>;
typealias i64image2DMS = __Image<int64_t, __Shape2D, 0, 1>;
typealias i64image2DMSArray = __Image<int64_t, __Shape2D, 1, 1>;
typealias i64image3D = __Image<int64_t, __Shape3D, 0, 0>;
typealias i64imageCube = __Image<int64_t, __ShapeCube, 0, 0>;
typealias i64imageCubeArray = __Image<int64_t, __ShapeCube, 1, 0>;
typealias i64imageBuffer = __Image<int64_t, __ShapeBuffer, 0, 0>;

typealias u64image1D = __Image<uint64_t, __Shape1D, 0, 0>;
typealias u64image1DArray = __Image<uint64_t, __Shape1D, 1, 0>;
typealias u64image2D = __Image<uint64_t, __Shape2D, 0, 0>;
typealias u64image2DArray = __Image<uint64_t, __Shape2D, 1, 0>;
typealias u64image2DMS = __Image<uint64_t, __Shape2D, 0, 1>;
typealias u64image2DMSArray = __Image<uint64_t, __Shape2D, 1, 1>;
typealias u64image3D = __Image<uint64_t, __Shape3D, 0, 0>;
typealias u64imageCube = __Image<uint64_t, __ShapeCube, 0, 0>;
typealias u64imageCubeArray = __Image<uint64_t, __ShapeCube, 1, 0>;
typealias u64imageBuffer = __Image<uint64_t, __ShapeBuffer, 0, 0>;
