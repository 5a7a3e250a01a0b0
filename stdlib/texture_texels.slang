// Reading and writing single texels.

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let isMS : int, let sampleCount : int, let access : int,
    let isShadow : int, let isCombined : int, let format : int>
_Texture<T, Shape, isArray, isMS, sampleCount, access, isShadow, isCombined, format>
{
    [__spirv("OpImageFetch")] __Texel __fetch(__Position location);
    [__spirv("OpImageFetch $0 $1 Lod $2")] __Texel __fetchLevel(__Position location, int level);
    [__spirv("OpImageFetch $0 $1 Sample $2")] __Texel __fetchSample(__Position location, int sampleIndex);
    [__spirv("OpImageSparseFetch")] __Sparse<__Texel> __sparseFetch(__Position location);
    [__spirv("OpImageSparseFetch $0 $1 Lod $2")] __Sparse<__Texel> __sparseFetchLevel(__Position location, int level);
    [__spirv("OpImageSparseFetch $0 $1 Sample $2")] __Sparse<__Texel> __sparseFetchSample(__Position location, int sampleIndex);
    [__spirv("OpImageRead")] __Texel __read(__Position location);
    [__spirv("OpImageRead $0 $1 Sample $2")] __Texel __readSample(__Position location, int sampleIndex);
    [__spirv("OpImageSparseRead")] __Sparse<__Texel> __sparseRead(__Position location);
    [__spirv("OpImageSparseRead $0 $1 Sample $2")] __Sparse<__Texel> __sparseReadSample(__Position location, int sampleIndex);
    [__spirv("OpImageWrite")] void __write(__Position location, __Texel texel);
    [__spirv("OpImageWrite $0 $1 $3 Sample $2")] void __writeSample(__Position location, int sampleIndex, __Texel texel);

    /// A write needs a component for each of the view's. As in slangc, a scalar repeats and a vector gains zeros.
    static __Texel __pad(T value)
    {
        let zero = T.Element(0);
        if (T.elementCount == 1) return __Texel(__convert<T.Element>(value));
        else if (T.elementCount == 2) return __Texel(__convert<vector<T.Element, 2>>(value), zero, zero);
        else if (T.elementCount == 3) return __Texel(__convert<vector<T.Element, 3>>(value), zero);
        else return __convert<__Texel>(value);
    }

    /// Moves a position within its array layer.
    static __Position __shift(__Position location, __Offset offset)
    {
        if (isArray == 0) return location + __convert<__Position>(offset);
        else if (Shape.dimensions == 1) return location + __convert<__Position>(int2(offset[0], 0));
        else return location + __convert<__Position>(int3(__convert<int2>(offset), 0));
    }
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int, let isCombined : int,
    let format : int>
_Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, isCombined, format>
{
    /// The texel at a position, whose last component is the mip level.
    T Load(__LevelPosition location)
    {
        return __convert<T>(__fetchLevel(__convert<__Position>(location), location[Shape.dimensions + isArray]));
    }

    T Load(__LevelPosition location, __Offset offset)
    {
        let position = __shift(__convert<__Position>(location), offset);
        return __convert<T>(__fetchLevel(position, location[Shape.dimensions + isArray]));
    }

    T Load(__LevelPosition location, __Offset offset, out uint status)
    {
        let position = __shift(__convert<__Position>(location), offset);
        return __convert<T>(__splitSparse(__sparseFetchLevel(position, location[Shape.dimensions + isArray]), status));
    }

    __subscript(__Index location) -> T
    {
        get
        {
            if (Shape is __ShapeBuffer) return __convert<T>(__fetch(__Position(location)));
            else return __convert<T>(__fetchLevel(__Position(location), 0));
        }
    }

    T __loadFrom(int level, __Index location) { return __convert<T>(__fetchLevel(__Position(location), level)); }
    /// `texture.mips[level][position]`
    property __TextureLevels<This> mips { get { return { this }; } }
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int, let isCombined : int,
    let format : int>
_Texture<T, Shape, isArray, 1, sampleCount, 0, isShadow, isCombined, format>
{
    T Load(__Position location, int sampleIndex) { return __convert<T>(__fetchSample(location, sampleIndex)); }
    T Load(__LevelPosition location) { return Load(__convert<__Position>(location), location[Shape.dimensions + isArray]); }
    T Load(__Position location, int sampleIndex, __Offset offset) { return Load(__shift(location, offset), sampleIndex); }

    T Load(__Position location, int sampleIndex, __Offset offset, out uint status)
    {
        return __convert<T>(__splitSparse(__sparseFetchSample(__shift(location, offset), sampleIndex), status));
    }

    __subscript(__Index location) -> T { get { return Load(__Position(location), 0); } }
    __subscript(__Index location, int sampleIndex) -> T { get { return Load(__Position(location), sampleIndex); } }

    T __loadFrom(int sampleIndex, __Index location) { return Load(__Position(location), sampleIndex); }
    /// `texture.sample[index][position]`
    property __TextureLevels<This> sample { get { return { this }; } }
}

struct __TextureLevels<X> { X texture; __subscript(int level) -> __TextureLevel<X> { get { return { texture, level }; } } }
struct __TextureLevel<X> { X texture; int level; }

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int, let isCombined : int,
    let format : int>
__TextureLevel<_Texture<T, Shape, isArray, 0, sampleCount, 0, isShadow, isCombined, format>>
{
    __subscript(vector<uint, Shape.dimensions + isArray> location) -> T { get { return texture.__loadFrom(level, location); } }
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int, let isCombined : int,
    let format : int>
__TextureLevel<_Texture<T, Shape, isArray, 1, sampleCount, 0, isShadow, isCombined, format>>
{
    __subscript(vector<uint, Shape.dimensions + isArray> location) -> T { get { return texture.__loadFrom(level, location); } }
}

extension<T : ITexelElement, let sampleCount : int, let isShadow : int, let isCombined : int, let format : int>
_Texture<T, __ShapeBuffer, 0, 0, sampleCount, 0, isShadow, isCombined, format>
{
    T Load(int location) { return __convert<T>(__fetch(location)); }
    T Load(int location, out uint status) { return __convert<T>(__splitSparse(__sparseFetch(location), status)); }
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int, let isCombined : int,
    let format : int>
_Texture<T, Shape, isArray, 0, sampleCount, 1, isShadow, isCombined, format>
{
    T Load(__Position location) { return __convert<T>(__read(location)); }
    T Load(__Position location, __Position offset) { return Load(location + offset); }
    T Load(__Position location, __Position offset, out uint status)
    {
        return __convert<T>(__splitSparse(__sparseRead(location + offset), status));
    }
    void Store(__Index location, T value) { __write(__Position(location), __pad(value)); }

    __subscript(__Index location) -> T
    {
        get { return Load(__Position(location)); }
        [nonmutating] set { Store(location, newValue); }
        [nonmutating, __builtin("texel")] ref;
    }
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int, let isCombined : int,
    let format : int>
_Texture<T, Shape, isArray, 0, sampleCount, 3, isShadow, isCombined, format>
{
    T Load(__Position location) { return __convert<T>(__read(location)); }
    T Load(__Position location, __Position offset) { return Load(location + offset); }
    T Load(__Position location, __Position offset, out uint status)
    {
        return __convert<T>(__splitSparse(__sparseRead(location + offset), status));
    }
    void Store(__Index location, T value) { __write(__Position(location), __pad(value)); }

    __subscript(__Index location) -> T
    {
        get { return Load(__Position(location)); }
        [nonmutating] set { Store(location, newValue); }
        [nonmutating, __builtin("texel")] ref;
    }
}

extension<T : ITexelElement, let sampleCount : int, let isShadow : int, let isCombined : int, let format : int>
_Texture<T, __ShapeBuffer, 0, 0, sampleCount, 1, isShadow, isCombined, format>
{
    T Load(int location, out uint status) { return Load(location, 0, status); }
}

extension<T : ITexelElement, let sampleCount : int, let isShadow : int, let isCombined : int, let format : int>
_Texture<T, __ShapeBuffer, 0, 0, sampleCount, 3, isShadow, isCombined, format>
{
    T Load(int location, out uint status) { return Load(location, 0, status); }
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int, let isCombined : int,
    let format : int>
_Texture<T, Shape, isArray, 0, sampleCount, 2, isShadow, isCombined, format>
{
    void Store(__Index location, T value) { __write(__Position(location), __pad(value)); }
}

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int, let isCombined : int,
    let format : int>
_Texture<T, Shape, isArray, 1, sampleCount, 1, isShadow, isCombined, format>
{
    T Load(__Position location, int sampleIndex) { return __convert<T>(__readSample(location, sampleIndex)); }
    T Load(__Position location, int sampleIndex, __Position offset) { return Load(location + offset, sampleIndex); }

    T Load(__Position location, int sampleIndex, __Position offset, out uint status)
    {
        return __convert<T>(__splitSparse(__sparseReadSample(location + offset, sampleIndex), status));
    }

    __subscript(__Index location, int sampleIndex) -> T
    {
        get { return Load(__Position(location), sampleIndex); }
        [nonmutating] set { __writeSample(__Position(location), sampleIndex, __pad(newValue)); }
        [nonmutating, __builtin("texel")] ref;
    }
}

extension<Shape : __ITextureShape, let isArray : int, let sampleCount : int, let isShadow : int, let isCombined : int, let format : int>
_Texture<float, Shape, isArray, 0, sampleCount, 1, isShadow, isCombined, format>
{
    float InterlockedAddF32(__Index location, float value) { return __atomic_add(this[location], value); }
    void InterlockedAddF32(__Index location, float value, out float original) { original = __atomic_add(this[location], value); }
}

extension<T : ITexelElement> __SubpassInput<T, 0>
{
    /// The attachment's value at this fragment.
    T SubpassLoad() { return __convert<T>(__read(int2(0, 0))); }
    [__spirv("OpImageRead")] vector<T.Element, 4> __read(int2 origin);
}

extension<T : ITexelElement> __SubpassInput<T, 1>
{
    T SubpassLoad(int sampleIndex) { return __convert<T>(__read(int2(0, 0), sampleIndex)); }
    [__spirv("OpImageRead $0 $1 Sample $2")] vector<T.Element, 4> __read(int2 origin, int sampleIndex);
}
