// Loads and stores of cooperative matrices. `element` and `stride` count the array's elements, which in a byte-address buffer are
// the matrix's own.

namespace linalg
{

enum CoopMatMatrixLayout { RowMajor, ColumnMajor }

// A scope of -1 stands for none.
[__spirv("OpCooperativeMatrixLoadKHR $0 $1 $2 $0:$3")] V __matrixLoad<V, E>(const __ref E first, int order, uint stride, int scope = -1);
[__spirv("OpCooperativeMatrixStoreKHR $1 $0 $2 $3 $1:$4")]
void __matrixStore<V, E>(V values, __ref E first, int order, uint stride, int scope = -1);

extension<T : ICoopElement, let S : MemoryScope, let M : int, let N : int, let R : CoopMatMatrixUse> CoopMat<T, S, M, N, R>
{
    static This Load<let order : CoopMatMatrixLayout>(ByteAddressBuffer buffer, uint element, uint stride)
    {
        return __matrixLoad<This>(__view<T>(buffer)[element], int(order), stride);
    }

    static This Load<let order : CoopMatMatrixLayout>(RWByteAddressBuffer buffer, uint element, uint stride)
    {
        return __matrixLoad<This>(__view<T>(buffer)[element], int(order), stride);
    }

    static This Load<let order : CoopMatMatrixLayout, L : IBufferDataLayout>(StructuredBuffer<T, L> buffer, uint element, uint stride)
    {
        return __matrixLoad<This>(__view<T>(buffer)[element], int(order), stride);
    }

    static This Load<let order : CoopMatMatrixLayout, L : IBufferDataLayout>(RWStructuredBuffer<T, L> buffer, uint element, uint stride)
    {
        return __matrixLoad<This>(__view<T>(buffer)[element], int(order), stride);
    }

    static This Load<let order : CoopMatMatrixLayout>(Ptr<T> pointer, uint element, uint stride)
    {
        return __matrixLoad<This>(pointer[element], int(order), stride);
    }

    static This Load<let order : CoopMatMatrixLayout, let V : int>(const __ref T[V] data, uint element, uint stride)
    {
        return __matrixLoad<This>(data[element], int(order), stride);
    }

    static This Load<let order : CoopMatMatrixLayout, U, let V : int>(const __ref U[V] data, uint element, uint stride)
    {
        return __matrixLoad<This>(data[element], int(order), stride);
    }

    static This Load<let order : CoopMatMatrixLayout, U, let V : int, let L : int>(const __ref vector<U, L>[V] data, uint element, uint stride)
    {
        return __matrixLoad<This>(data[element], int(order), stride);
    }

    static This Load<let order : CoopMatMatrixLayout>(Ptr<T, Access.ReadWrite, AddressSpace.GroupShared> pointer, uint stride)
    {
        return __matrixLoad<This>(*pointer, int(order), stride);
    }

    static This Load<let order : CoopMatMatrixLayout, U>(Ptr<U, Access.ReadWrite, AddressSpace.GroupShared> pointer, uint stride)
    {
        return __matrixLoad<This>(*pointer, int(order), stride);
    }

    void Store<let order : CoopMatMatrixLayout>(RWByteAddressBuffer buffer, uint element, uint stride)
    {
        __matrixStore(this, __view<T>(buffer)[element], int(order), stride);
    }

    void Store<let order : CoopMatMatrixLayout, L : IBufferDataLayout>(RWStructuredBuffer<T, L> buffer, uint element, uint stride)
    {
        __matrixStore(this, __view<T>(buffer)[element], int(order), stride);
    }

    void Store<let order : CoopMatMatrixLayout>(Ptr<T> pointer, uint element, uint stride)
    {
        __matrixStore(this, pointer[element], int(order), stride);
    }

    void Store<let order : CoopMatMatrixLayout, let V : int>(__ref T[V] data, uint element, uint stride)
    {
        __matrixStore(this, data[element], int(order), stride);
    }

    void Store<let order : CoopMatMatrixLayout, U, let V : int>(__ref U[V] data, uint element, uint stride)
    {
        __matrixStore(this, data[element], int(order), stride);
    }

    void Store<let order : CoopMatMatrixLayout, U, let V : int, let L : int>(__ref vector<U, L>[V] data, uint element, uint stride)
    {
        __matrixStore(this, data[element], int(order), stride);
    }

    void Store<let order : CoopMatMatrixLayout>(Ptr<T, Access.ReadWrite, AddressSpace.GroupShared> pointer, uint stride)
    {
        __matrixStore(this, *pointer, int(order), stride);
    }

    void Store<let order : CoopMatMatrixLayout, U>(Ptr<U, Access.ReadWrite, AddressSpace.GroupShared> pointer, uint stride)
    {
        __matrixStore(this, *pointer, int(order), stride);
    }

    /// Sees what the invocations in `scope` have stored coherently.
    static This LoadCoherent<let order : CoopMatMatrixLayout>(Ptr<T> pointer, uint element, uint stride, constexpr MemoryScope scope)
    {
        return __matrixLoad<This>(pointer[element], int(order), stride, int(scope));
    }

    /// Makes the elements available to the invocations in `scope`.
    void StoreCoherent<let order : CoopMatMatrixLayout>(Ptr<T> pointer, uint element, uint stride, constexpr MemoryScope scope)
    {
        __matrixStore(this, pointer[element], int(order), stride, int(scope));
    }
}

CoopMat<T, S, M, N, R> coopMatLoad<T : ICoopElement, let S : MemoryScope, let M : int, let N : int, let R : CoopMatMatrixUse,
    let order : CoopMatMatrixLayout>(ByteAddressBuffer buffer, uint element, uint stride)
{
    return CoopMat<T, S, M, N, R>.Load<order>(buffer, element, stride);
}

CoopMat<T, S, M, N, R> coopMatLoad<T : ICoopElement, let S : MemoryScope, let M : int, let N : int, let R : CoopMatMatrixUse,
    let order : CoopMatMatrixLayout>(RWByteAddressBuffer buffer, uint element, uint stride)
{
    return CoopMat<T, S, M, N, R>.Load<order>(buffer, element, stride);
}

CoopMat<T, S, M, N, R> coopMatLoad<T : ICoopElement, let S : MemoryScope, let M : int, let N : int, let R : CoopMatMatrixUse,
    let order : CoopMatMatrixLayout, L : IBufferDataLayout>(StructuredBuffer<T, L> buffer, uint element, uint stride)
{
    return CoopMat<T, S, M, N, R>.Load<order>(buffer, element, stride);
}

CoopMat<T, S, M, N, R> coopMatLoad<T : ICoopElement, let S : MemoryScope, let M : int, let N : int, let R : CoopMatMatrixUse,
    let order : CoopMatMatrixLayout, L : IBufferDataLayout>(RWStructuredBuffer<T, L> buffer, uint element, uint stride)
{
    return CoopMat<T, S, M, N, R>.Load<order>(buffer, element, stride);
}

CoopMat<T, S, M, N, R> coopMatLoad<T : ICoopElement, let S : MemoryScope, let M : int, let N : int, let R : CoopMatMatrixUse,
    let order : CoopMatMatrixLayout>(Ptr<T> pointer, uint element, uint stride)
{
    return CoopMat<T, S, M, N, R>.Load<order>(pointer, element, stride);
}

CoopMat<T, S, M, N, R> coopMatLoad<T : ICoopElement, let S : MemoryScope, let M : int, let N : int, let R : CoopMatMatrixUse,
    let order : CoopMatMatrixLayout, let V : int>(const __ref T[V] data, uint element, uint stride)
{
    return CoopMat<T, S, M, N, R>.Load<order>(data, element, stride);
}

CoopMat<T, S, M, N, R> coopMatLoadCoherent<T : ICoopElement, let S : MemoryScope, let M : int, let N : int, let R : CoopMatMatrixUse,
    let order : CoopMatMatrixLayout>(Ptr<T> pointer, uint element, uint stride, constexpr MemoryScope scope)
{
    return CoopMat<T, S, M, N, R>.LoadCoherent<order>(pointer, element, stride, scope);
}

}
