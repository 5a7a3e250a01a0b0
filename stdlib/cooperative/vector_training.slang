// Training: atomic sums of cooperative vectors, and of their outer products, in memory.

[__spirv("OpCooperativeVectorOuterProductAccumulateNV")]
void __vectorOuterProduct<Array, A, B>(__ref Array sums, int offset, A a, B b, int order, uint type, uint stride);
[__spirv("OpCooperativeVectorReduceSumAccumulateNV")] void __vectorSum<Array, V>(__ref Array sums, int offset, V values);

void __addOuterProduct<T : __BuiltinArithmeticType, let M : int, let N : int, Memory : __IMemory>(
    CoopVec<T, M> a, CoopVec<T, N> b, Memory memory, int offset, uint stride, CoopVecMatrixLayout order, CoopVecComponentType type)
{
    static_assert(T is half || T is float, "an outer product is of `half` or `float` vectors");
    static_assert((type == CoopVecComponentType.Float16) | (type == CoopVecComponentType.Float32),
        "outer products are summed as `Float16` or `Float32`");
    static_assert(order != CoopVecMatrixLayout.InferencingOptimal, "outer products can't be summed in the layout `InferencingOptimal`");
    let arrangement = __Arrangement(order, false, stride);
    // Vulkan's instruction takes no other layout.
    if (!__emulatesVectors() && order == CoopVecMatrixLayout.TrainingOptimal)
    {
        __vectorOuterProduct(memory.elements(), offset, a, b, int(order), type.__code(), stride);
        return;
    }
    for (int row = 0; row < M; row++)
    {
        for (int column = 0; column < N; column++)
        {
            let at = offset + arrangement.distance(row, column, type.__bytes());
            let product = float(a[row]) * float(b[column]);
            if (type == CoopVecComponentType.Float16) memory.add(at, half(product));
            else memory.add(at, product);
        }
    }
}

void __addVector<T : __BuiltinArithmeticType, let N : int, Memory : __IMemory>(CoopVec<T, N> values, Memory memory, int offset)
{
    static_assert(T is half || T is float, "only a `CoopVec` of `half` or `float` can be summed in memory");
    if (__emulatesVectors())
    {
        for (int i = 0; i < N; i++) memory.add(offset + i * sizeof(T), values[i]);
    }
    else __vectorSum(memory.elements(), offset, values);
}

/// Adds `a[row] * b[column]` to each element of an `M` by `N` matrix.
void coopVecOuterProductAccumulate<T : __BuiltinArithmeticType, let M : int, let N : int>(
    CoopVec<T, M> a, CoopVec<T, N> b, RWByteAddressBuffer sums, int offset, uint stride,
    constexpr CoopVecMatrixLayout order, constexpr CoopVecComponentType type)
{
    __addOuterProduct(a, b, __BufferMemory<RWByteAddressBuffer, uint>(sums), offset, stride, order, type);
}

void coopVecOuterProductAccumulate<T : __BuiltinArithmeticType, let M : int, let N : int, E>(
    CoopVec<T, M> a, CoopVec<T, N> b, RWStructuredBuffer<E> sums, int offset, uint stride,
    constexpr CoopVecMatrixLayout order, constexpr CoopVecComponentType type)
{
    __addOuterProduct(a, b, __BufferMemory<RWStructuredBuffer<E>, E>(sums), offset, stride, order, type);
}

void coopVecOuterProductAccumulate<T : __BuiltinArithmeticType, let M : int, let N : int, U : __BuiltinArithmeticType, let L : int>(
    CoopVec<T, M> a, CoopVec<T, N> b, __ref U[L] sums, int offset, uint stride,
    constexpr CoopVecMatrixLayout order, constexpr CoopVecComponentType type)
{
    __addOuterProduct(a, b, __SharedMemory<U, L>(sums), offset, stride, order, type);
}

void coopVecOuterProductAccumulate<T : __BuiltinArithmeticType, let M : int, let N : int>(
    CoopVec<T, M> a, CoopVec<T, N> b, Ptr<void> sums, uint stride,
    constexpr CoopVecMatrixLayout order, constexpr CoopVecComponentType type)
{
    __addOuterProduct(a, b, __DeviceMemory<uint>(Ptr<uint>(sums)), 0, stride, order, type);
}

/// Adds the components to `N` numbers of their type.
void coopVecReduceSumAccumulate<T : __BuiltinArithmeticType, let N : int>(
    CoopVec<T, N> values, RWByteAddressBuffer sums, int offset)
{
    __addVector(values, __BufferMemory<RWByteAddressBuffer, uint>(sums), offset);
}

void coopVecReduceSumAccumulate<T : __BuiltinArithmeticType, let N : int, E>(
    CoopVec<T, N> values, RWStructuredBuffer<E> sums, int offset)
{
    __addVector(values, __BufferMemory<RWStructuredBuffer<E>, E>(sums), offset);
}

void coopVecReduceSumAccumulate<T : __BuiltinArithmeticType, let N : int, U : __BuiltinArithmeticType, let L : int>(
    CoopVec<T, N> values, __ref U[L] sums, int offset)
{
    __addVector(values, __SharedMemory<U, L>(sums), offset);
}

void coopVecReduceSumAccumulate<T : __BuiltinArithmeticType, let N : int>(
    CoopVec<T, N> values, Ptr<void> sums)
{
    __addVector(values, __DeviceMemory<uint>(Ptr<uint>(sums)), 0);
}
