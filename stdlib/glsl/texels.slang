// Single texels of textures and images, and their sizes.

typealias __Place<S : __ITextureShape, let A : int> = vector<int, S.dimensions + A>;
/// An image of cubes counts faces and layers in one component.
typealias __ImagePlace<S : __ITextureShape, let A : int> = vector<int, S.dimensions + A * (1 - S.dimensions + S.planeDimensions)>;

[__spirv("OpImageFetch $0 $1 Lod $2")]
vector<T, 4> texelFetch<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int, let combined : int>(__AnyTexture<T, S, A, 0,
    combined> s, __Place<S, A> p, int lod);
[__spirv("OpImageFetch $0 $1 Sample $2")]
vector<T, 4> texelFetch<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int, let combined : int>(__AnyTexture<T, S, A, 1,
    combined> s, __Place<S, A> p, int sampleIndex);
[__spirv("OpImageFetch")]
vector<T, 4> texelFetch<T : __BuiltinArithmeticType, let combined : int>(__AnyTexture<T, __ShapeBuffer, 0, 0, combined> s, int p);
[__spirv("OpImageFetch $0 $1 Lod|ConstOffset $2 $3")]
vector<T, 4> texelFetchOffset<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int, let combined : int>(__AnyTexture<T, S, A, 0,
    combined> s, __Place<S, A> p, int lod, __Shift<S> offset);

[__spirv("OpImageQuerySizeLod")]
int textureSize<T : ITexelElement, let shadow : int, let combined : int>(_Texture<T, __Shape1D, 0, 0, 0, 0, shadow, combined, 0> s,
    int lod);
[__spirv("OpImageQuerySizeLod")]
vector<int, S.planeDimensions + A> textureSize<T : ITexelElement, S : __ITextureShape, let A : int, let shadow : int, let combined : int>(
    _Texture<T, S, A, 0, 0, 0, shadow, combined, 0> s, int lod);
[__spirv("OpImageQuerySize")]
vector<int, S.planeDimensions + A> textureSize<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int, let combined : int>(
    __AnyTexture<T, S, A, 1, combined> s);
[__spirv("OpImageQuerySize")]
int textureSize<T : __BuiltinArithmeticType, let combined : int>(__AnyTexture<T, __ShapeBuffer, 0, 0, combined> s);
[__spirv("OpImageQueryLevels")]
int textureQueryLevels<T : ITexelElement, S : __ITextureShape, let A : int, let shadow : int, let combined : int>(_Texture<T, S, A, 0, 0,
    0, shadow, combined, 0> s);
[__spirv("OpImageQuerySamples")]
int textureSamples<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int, let combined : int>(__AnyTexture<T, S, A, 1, combined> s);

[__spirv("OpImageRead")]
vector<T, 4> imageLoad<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Image<T, S, A, 0> image, __ImagePlace<S, A> p);
[__spirv("OpImageRead $0 $1 Sample $2")]
vector<T, 4> imageLoad<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Image<T, S, A, 1> image, __ImagePlace<S, A> p,
    int sampleIndex);
[__spirv("OpImageWrite")]
void imageStore<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Image<T, S, A, 0> image, __ImagePlace<S, A> p, vector<T,
    4> texel);
[__spirv("OpImageWrite $0 $1 $3 Sample $2")]
void imageStore<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Image<T, S, A, 1> image, __ImagePlace<S, A> p,
    int sampleIndex, vector<T, 4> texel);

[__spirv("OpImageQuerySize")] int imageSize<T : __BuiltinArithmeticType>(__Image<T, __Shape1D, 0, 0> image);
[__spirv("OpImageQuerySize")] int imageSize<T : __BuiltinArithmeticType>(__Image<T, __ShapeBuffer, 0, 0> image);
[__spirv("OpImageQuerySize")]
vector<int, S.planeDimensions + A> imageSize<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int, let MS : int>(
    __Image<T, S, A, MS> image);
[__spirv("OpImageQuerySamples")] int imageSamples<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Image<T, S, A, 1> image);
