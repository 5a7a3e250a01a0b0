// Tensors, and the loads and stores of cooperative matrices that address them.

namespace linalg
{

/// What a load finds outside the tensor.
enum CoopMatClampMode { Undefined, Constant, ClampToEdge, Repeat, RepeatMirrored }

[__spirv("OpCreateTensorLayoutNV")] T __newLayout<T>();
[__spirv("OpCreateTensorViewNV")] T __newView<T>();

/// How a tensor lies in memory, and which slice of it is meant. Each method gives a changed copy.
[__builtin("tensor_layout")]
struct TensorLayout<let dimensions : uint, let clamping : CoopMatClampMode = CoopMatClampMode.Undefined>
{
    __init() { this = __newLayout<This>(); }

    [__spirv("OpTensorLayoutSetDimensionNV")] This __dimension<each U>(expand each U numbers);
    [__spirv("OpTensorLayoutSetStrideNV")] This __stride<each U>(expand each U numbers);
    [__spirv("OpTensorLayoutSliceNV")] This __slice<each U>(expand each U numbers);
    [__spirv("OpTensorLayoutSetBlockSizeNV")] This __blockSize<each U>(expand each U numbers);

    /// Also packs the strides, and makes the slice the whole.
    This Dimension<each U : __BuiltinArithmeticType>(expand each U sizes)
    {
        static_assert(countof(U) == dimensions, "this takes a size for each dimension");
        return __dimension(expand uint(each sizes));
    }

    /// In elements.
    This Stride<each U : __BuiltinArithmeticType>(expand each U strides)
    {
        static_assert(countof(U) == dimensions, "this takes a stride for each dimension");
        return __stride(expand uint(each strides));
    }

    /// An offset and a span for each dimension.
    This Slice<each U : __BuiltinArithmeticType>(expand each U bounds)
    {
        static_assert(countof(U) == 2 * dimensions, "this takes an offset and a span for each dimension");
        return __slice(expand uint(each bounds));
    }

    /// How many elements one call of a decoding function stands for.
    This BlockSize<each U : __BuiltinArithmeticType>(expand each U sizes)
    {
        static_assert(countof(U) == dimensions, "this takes a size for each dimension");
        return __blockSize(expand uint(each sizes));
    }

    /// The bits of an element outside the tensor, under `CoopMatClampMode.Constant`.
    [__spirv("OpTensorLayoutSetClampValueNV")] This ClampValue(int bits);
}

/// Reshapes a slice, and puts its dimensions in the order `p0`, `p1`, …. Each method gives a changed copy.
[__builtin("tensor_view")]
struct TensorView<let dimensions : uint, let hasDimensions : bool, let p0 : uint = 0xff, let p1 : uint = 0xff, let p2 : uint = 0xff,
    let p3 : uint = 0xff, let p4 : uint = 0xff>
{
    __init() { this = __newView<This>(); }

    [__spirv("OpTensorViewSetDimensionNV")] This __dimension<each U>(expand each U numbers);
    [__spirv("OpTensorViewSetStrideNV")] This __stride<each U>(expand each U numbers);

    /// Also packs the strides.
    This Dimension<each U : __BuiltinArithmeticType>(expand each U sizes)
    {
        static_assert(countof(U) == dimensions, "this takes a size for each dimension");
        return __dimension(expand uint(each sizes));
    }

    /// In elements.
    This Stride<each U : __BuiltinArithmeticType>(expand each U strides)
    {
        static_assert(countof(U) == dimensions, "this takes a stride for each dimension");
        return __stride(expand uint(each strides));
    }

    /// The part of the matrix that is loaded or stored.
    [__spirv("OpTensorViewSetClipNV")] This Clip(uint firstRow, uint rows, uint firstColumn, uint columns);
}

// `kept` gives the elements that a view clips. The number after the access says whether a view (1) and a function (2) follow.
[__spirv("OpCooperativeMatrixLoadTensorNV $0 $1 $2 $0:$3 0")]
V __tensorLoad<V, E, L>(__ref E first, V kept, L tensor, int scope = -1);
[__spirv("OpCooperativeMatrixLoadTensorNV $0 $1 $2 $0:$4 1 $3")]
V __tensorLoadView<V, E, L, W>(__ref E first, V kept, L tensor, W view, int scope = -1);
[__spirv("OpCooperativeMatrixLoadTensorNV $0 $1 $2 $0:$4 2 $3 needs:CooperativeMatrixBlockLoadsNV")]
V __tensorDecode<V, E, L>(__ref E first, V kept, L tensor, uint decode, int scope = -1);
[__spirv("OpCooperativeMatrixLoadTensorNV $0 $1 $2 $0:$5 3 $3 $4 needs:CooperativeMatrixBlockLoadsNV")]
V __tensorDecodeView<V, E, L, W>(__ref E first, V kept, L tensor, W view, uint decode, int scope = -1);
[__spirv("OpCooperativeMatrixStoreTensorNV $0 $1 $2 $0:$3 0")]
void __tensorStore<V, E, L>(__ref E first, V values, L tensor, int scope = -1);
[__spirv("OpCooperativeMatrixStoreTensorNV $0 $1 $2 $0:$4 1 $3")]
void __tensorStoreView<V, E, L, W>(__ref E first, V values, L tensor, W view, int scope = -1);

/// A function `decode` gets a pointer to a block, the block's coordinates, and the element's within it.
extension<T : ICoopElement, let S : MemoryScope, let M : int, let N : int, let R : CoopMatMatrixUse> CoopMat<T, S, M, N, R>
{
    static This Load<let D : uint, let C : CoopMatClampMode>(
        ByteAddressBuffer buffer, uint element, TensorLayout<D, C> tensor)
    {
        return __tensorLoad(__view<T>(buffer)[element], This(), tensor);
    }

    static This Load<let D : uint, let C : CoopMatClampMode>(
        RWByteAddressBuffer buffer, uint element, TensorLayout<D, C> tensor)
    {
        return __tensorLoad(__view<T>(buffer)[element], This(), tensor);
    }

    static This Load<let D : uint, let C : CoopMatClampMode, L : IBufferDataLayout>(
        StructuredBuffer<T, L> buffer, uint element, TensorLayout<D, C> tensor)
    {
        return __tensorLoad(__view<T>(buffer)[element], This(), tensor);
    }

    static This Load<let D : uint, let C : CoopMatClampMode, L : IBufferDataLayout>(
        RWStructuredBuffer<T, L> buffer, uint element, TensorLayout<D, C> tensor)
    {
        return __tensorLoad(__view<T>(buffer)[element], This(), tensor);
    }

    static This Load<let D : uint, let C : CoopMatClampMode, P>(
        Ptr<P> pointer, This kept, TensorLayout<D, C> tensor)
    {
        return __tensorLoad(*Ptr<T>(pointer), kept, tensor);
    }

    static This Load<let D : uint, let C : CoopMatClampMode, let E : uint, let has : bool,
        let p0 : uint, let p1 : uint, let p2 : uint, let p3 : uint, let p4 : uint>(
        ByteAddressBuffer buffer, uint element, TensorLayout<D, C> tensor, TensorView<E, has, p0, p1, p2, p3, p4> view)
    {
        return __tensorLoadView(__view<T>(buffer)[element], This(), tensor, view);
    }

    static This Load<let D : uint, let C : CoopMatClampMode, let E : uint, let has : bool,
        let p0 : uint, let p1 : uint, let p2 : uint, let p3 : uint, let p4 : uint>(
        RWByteAddressBuffer buffer, uint element, TensorLayout<D, C> tensor, TensorView<E, has, p0, p1, p2, p3, p4> view)
    {
        return __tensorLoadView(__view<T>(buffer)[element], This(), tensor, view);
    }

    static This Load<let D : uint, let C : CoopMatClampMode, let E : uint, let has : bool,
        let p0 : uint, let p1 : uint, let p2 : uint, let p3 : uint, let p4 : uint, L : IBufferDataLayout>(
        StructuredBuffer<T, L> buffer, uint element, TensorLayout<D, C> tensor, TensorView<E, has, p0, p1, p2, p3, p4> view)
    {
        return __tensorLoadView(__view<T>(buffer)[element], This(), tensor, view);
    }

    static This Load<let D : uint, let C : CoopMatClampMode, let E : uint, let has : bool,
        let p0 : uint, let p1 : uint, let p2 : uint, let p3 : uint, let p4 : uint, L : IBufferDataLayout>(
        RWStructuredBuffer<T, L> buffer, uint element, TensorLayout<D, C> tensor, TensorView<E, has, p0, p1, p2, p3, p4> view)
    {
        return __tensorLoadView(__view<T>(buffer)[element], This(), tensor, view);
    }

    static This Load<let D : uint, let C : CoopMatClampMode, let E : uint, let has : bool, P,
        let p0 : uint, let p1 : uint, let p2 : uint, let p3 : uint, let p4 : uint>(
        Ptr<P> pointer, This kept, TensorLayout<D, C> tensor, TensorView<E, has, p0, p1, p2, p3, p4> view)
    {
        return __tensorLoadView(*Ptr<T>(pointer), kept, tensor, view);
    }

    static This Load<U, let D : uint, let C : CoopMatClampMode, F : IFunc<T, Ptr<U>, uint[D], uint[D]>>(
        ByteAddressBuffer buffer, uint element, TensorLayout<D, C> tensor, F decode)
    {
        return __tensorDecode(__view<T>(buffer)[element], This(), tensor, __callback<T, F, Ptr<U>, uint[D], uint[D]>(decode));
    }

    static This Load<U, let D : uint, let C : CoopMatClampMode, F : IFunc<T, Ptr<U>, uint[D], uint[D]>>(
        RWByteAddressBuffer buffer, uint element, TensorLayout<D, C> tensor, F decode)
    {
        return __tensorDecode(__view<T>(buffer)[element], This(), tensor, __callback<T, F, Ptr<U>, uint[D], uint[D]>(decode));
    }

    static This Load<U, let D : uint, let C : CoopMatClampMode, L : IBufferDataLayout, F : IFunc<T, Ptr<U>, uint[D], uint[D]>>(
        StructuredBuffer<T, L> buffer, uint element, TensorLayout<D, C> tensor, F decode)
    {
        return __tensorDecode(__view<T>(buffer)[element], This(), tensor, __callback<T, F, Ptr<U>, uint[D], uint[D]>(decode));
    }

    static This Load<U, let D : uint, let C : CoopMatClampMode, L : IBufferDataLayout, F : IFunc<T, Ptr<U>, uint[D], uint[D]>>(
        RWStructuredBuffer<T, L> buffer, uint element, TensorLayout<D, C> tensor, F decode)
    {
        return __tensorDecode(__view<T>(buffer)[element], This(), tensor, __callback<T, F, Ptr<U>, uint[D], uint[D]>(decode));
    }

    static This Load<U, let D : uint, let C : CoopMatClampMode, P, F : IFunc<T, Ptr<U>, uint[D], uint[D]>>(
        Ptr<P> pointer, This kept, TensorLayout<D, C> tensor, F decode)
    {
        return __tensorDecode(*Ptr<T>(pointer), kept, tensor, __callback<T, F, Ptr<U>, uint[D], uint[D]>(decode));
    }

    static This Load<U, let D : uint, let C : CoopMatClampMode, let E : uint, let has : bool,
        let p0 : uint, let p1 : uint, let p2 : uint, let p3 : uint, let p4 : uint, F : IFunc<T, Ptr<U>, uint[D], uint[D]>>(
        ByteAddressBuffer buffer, uint element, TensorLayout<D, C> tensor, TensorView<E, has, p0, p1, p2, p3, p4> view, F decode)
    {
        return __tensorDecodeView(__view<T>(buffer)[element], This(), tensor, view, __callback<T, F, Ptr<U>, uint[D], uint[D]>(decode));
    }

    static This Load<U, let D : uint, let C : CoopMatClampMode, let E : uint, let has : bool,
        let p0 : uint, let p1 : uint, let p2 : uint, let p3 : uint, let p4 : uint, F : IFunc<T, Ptr<U>, uint[D], uint[D]>>(
        RWByteAddressBuffer buffer, uint element, TensorLayout<D, C> tensor, TensorView<E, has, p0, p1, p2, p3, p4> view, F decode)
    {
        return __tensorDecodeView(__view<T>(buffer)[element], This(), tensor, view, __callback<T, F, Ptr<U>, uint[D], uint[D]>(decode));
    }

    static This Load<U, let D : uint, let C : CoopMatClampMode, let E : uint, let has : bool,
        let p0 : uint, let p1 : uint, let p2 : uint, let p3 : uint, let p4 : uint, L : IBufferDataLayout, F : IFunc<T, Ptr<U>, uint[D], uint[D]>>(
        StructuredBuffer<T, L> buffer, uint element, TensorLayout<D, C> tensor, TensorView<E, has, p0, p1, p2, p3, p4> view, F decode)
    {
        return __tensorDecodeView(__view<T>(buffer)[element], This(), tensor, view, __callback<T, F, Ptr<U>, uint[D], uint[D]>(decode));
    }

    static This Load<U, let D : uint, let C : CoopMatClampMode, let E : uint, let has : bool,
        let p0 : uint, let p1 : uint, let p2 : uint, let p3 : uint, let p4 : uint, L : IBufferDataLayout, F : IFunc<T, Ptr<U>, uint[D], uint[D]>>(
        RWStructuredBuffer<T, L> buffer, uint element, TensorLayout<D, C> tensor, TensorView<E, has, p0, p1, p2, p3, p4> view, F decode)
    {
        return __tensorDecodeView(__view<T>(buffer)[element], This(), tensor, view, __callback<T, F, Ptr<U>, uint[D], uint[D]>(decode));
    }

    static This Load<U, let D : uint, let C : CoopMatClampMode, let E : uint, let has : bool, P,
        let p0 : uint, let p1 : uint, let p2 : uint, let p3 : uint, let p4 : uint, F : IFunc<T, Ptr<U>, uint[D], uint[D]>>(
        Ptr<P> pointer, This kept, TensorLayout<D, C> tensor, TensorView<E, has, p0, p1, p2, p3, p4> view, F decode)
    {
        return __tensorDecodeView(*Ptr<T>(pointer), kept, tensor, view, __callback<T, F, Ptr<U>, uint[D], uint[D]>(decode));
    }

    void Store<let D : uint, let C : CoopMatClampMode>(
        RWByteAddressBuffer buffer, uint element, TensorLayout<D, C> tensor)
    {
        __tensorStore(__view<T>(buffer)[element], this, tensor);
    }

    void Store<let D : uint, let C : CoopMatClampMode, L : IBufferDataLayout>(
        RWStructuredBuffer<T, L> buffer, uint element, TensorLayout<D, C> tensor)
    {
        __tensorStore(__view<T>(buffer)[element], this, tensor);
    }

    void Store<let D : uint, let C : CoopMatClampMode, P>(
        Ptr<P> pointer, TensorLayout<D, C> tensor)
    {
        __tensorStore(*Ptr<T>(pointer), this, tensor);
    }

    void Store<let D : uint, let C : CoopMatClampMode, let E : uint, let has : bool,
        let p0 : uint, let p1 : uint, let p2 : uint, let p3 : uint, let p4 : uint>(
        RWByteAddressBuffer buffer, uint element, TensorLayout<D, C> tensor, TensorView<E, has, p0, p1, p2, p3, p4> view)
    {
        __tensorStoreView(__view<T>(buffer)[element], this, tensor, view);
    }

    void Store<let D : uint, let C : CoopMatClampMode, let E : uint, let has : bool,
        let p0 : uint, let p1 : uint, let p2 : uint, let p3 : uint, let p4 : uint, L : IBufferDataLayout>(
        RWStructuredBuffer<T, L> buffer, uint element, TensorLayout<D, C> tensor, TensorView<E, has, p0, p1, p2, p3, p4> view)
    {
        __tensorStoreView(__view<T>(buffer)[element], this, tensor, view);
    }

    void Store<let D : uint, let C : CoopMatClampMode, let E : uint, let has : bool,
        let p0 : uint, let p1 : uint, let p2 : uint, let p3 : uint, let p4 : uint, P>(
        Ptr<P> pointer, TensorLayout<D, C> tensor, TensorView<E, has, p0, p1, p2, p3, p4> view)
    {
        __tensorStoreView(*Ptr<T>(pointer), this, tensor, view);
    }
}

}
