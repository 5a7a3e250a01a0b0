// `GetDimensions`. Each result may be any type of number.

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let isMS : int, let sampleCount : int, let access : int,
    let isShadow : int, let isCombined : int, let format : int>
_Texture<T, Shape, isArray, isMS, sampleCount, access, isShadow, isCombined, format>
{
    [__spirv("OpImageQuerySize")] __Size __onlySize();
    [__spirv("OpImageQuerySizeLod")] __Size __levelSize(uint level);
    [__spirv("OpImageQueryLevels")] uint __levels();
    [__spirv("OpImageQuerySamples")] uint __samples();

    __Size __size(uint level)
    {
        if (access != 0 || isMS != 0 || Shape is __ShapeBuffer) return __onlySize();
        else return __levelSize(level);
    }

    /// A storage image is a view of one level.
    uint __levelCount()
    {
        if (access != 0) return 1;
        else return __levels();
    }
}

extension<T : ITexelElement, let sampleCount : int, let access : int, let isShadow : int, let isCombined : int, let format : int>
_Texture<T, __Shape1D, 0, 0, sampleCount, access, isShadow, isCombined, format>
{
    void GetDimensions<W : __Numbers>(out W width)
    {
        let size = __size(0);
        width = __convert<W>(size[0]);
    }

    void GetDimensions<W : __Numbers, L : __Numbers>(uint mipLevel, out W width, out L levels)
    {
        let size = __size(mipLevel);
        width = __convert<W>(size[0]);
        levels = __convert<L>(__levelCount());
    }
}

extension<T : ITexelElement, let sampleCount : int, let access : int, let isShadow : int, let isCombined : int, let format : int>
_Texture<T, __Shape1D, 1, 0, sampleCount, access, isShadow, isCombined, format>
{
    void GetDimensions<W : __Numbers, E : __Numbers>(out W width, out E elements)
    {
        let size = __size(0);
        width = __convert<W>(size[0]);
        elements = __convert<E>(size[1]);
    }

    void GetDimensions<W : __Numbers, E : __Numbers, L : __Numbers>(uint mipLevel, out W width, out E elements, out L levels)
    {
        let size = __size(mipLevel);
        width = __convert<W>(size[0]);
        elements = __convert<E>(size[1]);
        levels = __convert<L>(__levelCount());
    }
}

extension<T : ITexelElement, let sampleCount : int, let access : int, let isShadow : int, let isCombined : int, let format : int>
_Texture<T, __Shape2D, 0, 0, sampleCount, access, isShadow, isCombined, format>
{
    void GetDimensions<W : __Numbers, H : __Numbers>(out W width, out H height)
    {
        let size = __size(0);
        width = __convert<W>(size[0]);
        height = __convert<H>(size[1]);
    }

    void GetDimensions<W : __Numbers, H : __Numbers, L : __Numbers>(uint mipLevel, out W width, out H height, out L levels)
    {
        let size = __size(mipLevel);
        width = __convert<W>(size[0]);
        height = __convert<H>(size[1]);
        levels = __convert<L>(__levelCount());
    }
}

extension<T : ITexelElement, let sampleCount : int, let access : int, let isShadow : int, let isCombined : int, let format : int>
_Texture<T, __Shape2D, 1, 0, sampleCount, access, isShadow, isCombined, format>
{
    void GetDimensions<W : __Numbers, H : __Numbers, E : __Numbers>(out W width, out H height, out E elements)
    {
        let size = __size(0);
        width = __convert<W>(size[0]);
        height = __convert<H>(size[1]);
        elements = __convert<E>(size[2]);
    }

    void GetDimensions<W : __Numbers, H : __Numbers, E : __Numbers, L : __Numbers>(uint mipLevel, out W width, out H height,
        out E elements, out L levels)
    {
        let size = __size(mipLevel);
        width = __convert<W>(size[0]);
        height = __convert<H>(size[1]);
        elements = __convert<E>(size[2]);
        levels = __convert<L>(__levelCount());
    }
}

extension<T : ITexelElement, let sampleCount : int, let access : int, let isShadow : int, let isCombined : int, let format : int>
_Texture<T, __Shape2D, 0, 1, sampleCount, access, isShadow, isCombined, format>
{
    void GetDimensions<W : __Numbers, H : __Numbers, S : __Numbers>(out W width, out H height, out S samples)
    {
        let size = __size(0);
        width = __convert<W>(size[0]);
        height = __convert<H>(size[1]);
        samples = __convert<S>(__samples());
    }
}

extension<T : ITexelElement, let sampleCount : int, let access : int, let isShadow : int, let isCombined : int, let format : int>
_Texture<T, __Shape2D, 1, 1, sampleCount, access, isShadow, isCombined, format>
{
    void GetDimensions<W : __Numbers, H : __Numbers, E : __Numbers, S : __Numbers>(out W width, out H height, out E elements,
        out S samples)
    {
        let size = __size(0);
        width = __convert<W>(size[0]);
        height = __convert<H>(size[1]);
        elements = __convert<E>(size[2]);
        samples = __convert<S>(__samples());
    }
}

extension<T : ITexelElement, let sampleCount : int, let access : int, let isShadow : int, let isCombined : int, let format : int>
_Texture<T, __Shape3D, 0, 0, sampleCount, access, isShadow, isCombined, format>
{
    void GetDimensions<W : __Numbers, H : __Numbers, D : __Numbers>(out W width, out H height, out D depth)
    {
        let size = __size(0);
        width = __convert<W>(size[0]);
        height = __convert<H>(size[1]);
        depth = __convert<D>(size[2]);
    }

    void GetDimensions<W : __Numbers, H : __Numbers, D : __Numbers, L : __Numbers>(uint mipLevel, out W width, out H height, out D depth,
        out L levels)
    {
        let size = __size(mipLevel);
        width = __convert<W>(size[0]);
        height = __convert<H>(size[1]);
        depth = __convert<D>(size[2]);
        levels = __convert<L>(__levelCount());
    }
}

extension<T : ITexelElement, let sampleCount : int, let access : int, let isShadow : int, let isCombined : int, let format : int>
_Texture<T, __ShapeCube, 0, 0, sampleCount, access, isShadow, isCombined, format>
{
    void GetDimensions<W : __Numbers, H : __Numbers>(out W width, out H height)
    {
        let size = __size(0);
        width = __convert<W>(size[0]);
        height = __convert<H>(size[1]);
    }

    void GetDimensions<W : __Numbers, H : __Numbers, L : __Numbers>(uint mipLevel, out W width, out H height, out L levels)
    {
        let size = __size(mipLevel);
        width = __convert<W>(size[0]);
        height = __convert<H>(size[1]);
        levels = __convert<L>(__levelCount());
    }
}

extension<T : ITexelElement, let sampleCount : int, let access : int, let isShadow : int, let isCombined : int, let format : int>
_Texture<T, __ShapeCube, 1, 0, sampleCount, access, isShadow, isCombined, format>
{
    void GetDimensions<W : __Numbers, H : __Numbers, E : __Numbers>(out W width, out H height, out E elements)
    {
        let size = __size(0);
        width = __convert<W>(size[0]);
        height = __convert<H>(size[1]);
        elements = __convert<E>(size[2]);
    }

    void GetDimensions<W : __Numbers, H : __Numbers, E : __Numbers, L : __Numbers>(uint mipLevel, out W width, out H height,
        out E elements, out L levels)
    {
        let size = __size(mipLevel);
        width = __convert<W>(size[0]);
        height = __convert<H>(size[1]);
        elements = __convert<E>(size[2]);
        levels = __convert<L>(__levelCount());
    }
}

extension<T : ITexelElement, let sampleCount : int, let access : int, let isShadow : int, let isCombined : int, let format : int>
_Texture<T, __ShapeBuffer, 0, 0, sampleCount, access, isShadow, isCombined, format>
{
    void GetDimensions<W : __Numbers>(out W width)
    {
        let size = __size(0);
        width = __convert<W>(size[0]);
    }
}

/// Vulkan's standard places of 1, 2, 4, 8 and 16 samples, one after the other, in sixteenths from the pixel's centre.
static const int2 __samplePositions[31] = {
    { 0, 0 },
    { 4, 4 }, { -4, -4 },
    { -2, -6 }, { 6, -2 }, { -6, 2 }, { 2, 6 },
    { 1, -3 }, { -1, 3 }, { 5, 1 }, { -3, -5 }, { -5, 5 }, { -7, -1 }, { 3, 7 }, { 7, -7 },
    { 1, 1 }, { -1, -3 }, { -3, 2 }, { 4, -1 }, { -5, -2 }, { 2, 5 }, { 5, 3 }, { 3, -5 },
    { -2, 6 }, { 0, -7 }, { -4, -6 }, { -6, 4 }, { -8, 0 }, { 7, -4 }, { 6, 7 }, { -7, -8 },
};

extension<T : ITexelElement, Shape : __ITextureShape, let isArray : int, let sampleCount : int, let access : int,
    let isShadow : int, let isCombined : int, let format : int>
_Texture<T, Shape, isArray, 1, sampleCount, access, isShadow, isCombined, format>
{
    /// A sample's offset from its pixel's centre under the standard pattern, or zero if it has none.
    float2 GetSamplePosition(int index)
    {
        let count = __samples();
        return float2(__samplePositions[count <= 16 && uint(index) < count ? count - 1 + uint(index) : 0]) / 16;
    }
}
