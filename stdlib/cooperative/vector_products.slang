// The product of a matrix in memory and a cooperative vector.

[__spirv("OpCooperativeVectorMatrixMulNV")]
V __vectorMul<V, I, A>(I input, uint inputType, __ref A matrix, int offset, uint type, int m, int k, int order, bool transposes,
    uint stride, int signs);
[__spirv("OpCooperativeVectorMatrixMulAddNV")]
V __vectorMulAdd<V, I, A, B>(I input, uint inputType, __ref A matrix, int offset, uint type, __ref B bias, int biasOffset,
    uint biasType, int m, int k, int order, bool transposes, uint stride, int signs);

/// `count` numbers, which `values` may hold packed.
struct __Input<U : __BuiltinArithmeticType, let K : int>
{
    CoopVec<U, K> values;
    CoopVecComponentType type;
    int count;

    __init(CoopVec<U, K> values, CoopVecComponentType type)
    {
        static_assert(!type.__isPacked(), "a packed input needs the function whose name ends in `Packed`, which takes its length");
        this.values = values;
        this.type = type;
        count = K;
    }

    __init(CoopVec<U, K> values, CoopVecComponentType type, int count)
    {
        static_assert(!type.__isPacked() | (U is uint), "a packed input must be a `CoopVec` of `uint`");
        static_assert(select(type.__isPacked(), (count + 3) / 4, count) == K, "this length is not that of the input");
        this.values = values;
        this.type = type;
        this.count = count;
    }

    A at<A : __BuiltinArithmeticType>(int index)
    {
        if (type.__isPacked()) return type.__decode<A>(uint(values[index / 4]) >> index % 4 * 8);
        return type.__nearest<A>(values[index]);
    }
}

/// In ordinary code, with sums of the type `A`.
CoopVec<T, M> __sumProducts<T : __BuiltinArithmeticType, let M : int, A : __BuiltinArithmeticType, let hasBias : bool,
    U : __BuiltinArithmeticType, let K : int, Weights : __IMemory, Bias : __IMemory>(
    __Input<U, K> input, __Stored<Weights> weights, __Stored<Bias> bias, __Arrangement arrangement)
{
    let hasFloats = input.type.__isFloat() | weights.type.__isFloat() | (hasBias & bias.type.__isFloat());
    static_assert(A is float | !hasFloats, "a result of integers needs an input, a matrix and a bias of integers");
    A sums[M] = {};
    if (hasBias)
    {
        for (int row = 0; row < M; row++) sums[row] = bias.read<A>(row * bias.type.__bytes());
    }
    for (int column = 0; column < input.count; column++)
    {
        let factor = input.at<A>(column);
        for (int row = 0; row < M; row++) sums[row] += factor * weights.read<A>(arrangement.distance(row, column, weights.type.__bytes()));
    }
    return __compose<CoopVec<T, M>>(sums);
}

CoopVec<T, M> __multiply<T : __BuiltinArithmeticType, let M : int, let hasBias : bool, U : __BuiltinArithmeticType, let K : int,
    Weights : __IMemory, Bias : __IMemory>(__Input<U, K> input, __Stored<Weights> weights, __Stored<Bias> bias, __Arrangement arrangement)
{
    static_assert(sizeof(T) == 4 || T is half, "the product of a matrix and a `CoopVec` is of `half`, `float`, `int` or `uint`");
    static_assert(!weights.type.__isPacked() & !bias.type.__isPacked(), "only an input can be packed, not a matrix or a bias");
    const int signs = (U is __Integers && U is __BuiltinSignedArithmeticType ? 2 : 0) | (T is int ? 8 : 0);
    if (__emulatesVectors())
    {
        if (T is __Floats) return __sumProducts<T, M, float, hasBias>(input, weights, bias, arrangement);
        else return __sumProducts<T, M, int, hasBias>(input, weights, bias, arrangement);
    }
    else if (hasBias)
    {
        return __vectorMulAdd<CoopVec<T, M>>(input.values, input.type.__code(), weights.memory.elements(), weights.offset,
            weights.type.__code(), bias.memory.elements(), bias.offset, bias.type.__code(), M, input.count, int(arrangement.order),
            arrangement.transposes, arrangement.stride, signs);
    }
    else
    {
        return __vectorMul<CoopVec<T, M>>(input.values, input.type.__code(), weights.memory.elements(), weights.offset,
            weights.type.__code(), M, input.count, int(arrangement.order), arrangement.transposes, arrangement.stride, signs);
    }
}

/// Only its bytes count.
interface __IWeights { associatedtype __Unit; }
extension ByteAddressBuffer : __IWeights { typealias __Unit = uint; }
extension RWByteAddressBuffer : __IWeights { typealias __Unit = uint; }
extension<E> StructuredBuffer<E> : __IWeights { typealias __Unit = E; }
extension<E> RWStructuredBuffer<E> : __IWeights { typealias __Unit = E; }

__Stored<__BufferMemory<B, B.__Unit>> __stored<B : __IWeights>(B buffer, int offset, CoopVecComponentType type)
{
    return { __BufferMemory<B, B.__Unit>(buffer), offset, type };
}

__Stored<__DeviceMemory<uint>> __stored(Ptr<void> pointer, CoopVecComponentType type)
{
    return { __DeviceMemory<uint>(Ptr<uint>(pointer)), 0, type };
}

/// An `M` by `K` matrix times the input.
CoopVec<T, M> coopVecMatMul<T : __BuiltinArithmeticType, let M : int, let K : int, U : __BuiltinArithmeticType, B : __IWeights>(
    CoopVec<U, K> input, constexpr CoopVecComponentType inputType,
    B weights, int weightOffset, constexpr CoopVecComponentType weightType,
    constexpr CoopVecMatrixLayout order, constexpr bool transposes, uint stride)
{
    let stored = __stored(weights, weightOffset, weightType);
    return __multiply<T, M, false>(__Input<U, K>(input, inputType), stored, stored, __Arrangement(order, transposes, stride));
}

CoopVec<T, M> coopVecMatMul<T : __BuiltinArithmeticType, let M : int, let K : int, U : __BuiltinArithmeticType>(
    CoopVec<U, K> input, constexpr CoopVecComponentType inputType,
    Ptr<void> weights, constexpr CoopVecComponentType weightType,
    constexpr CoopVecMatrixLayout order, constexpr bool transposes, uint stride)
{
    let stored = __stored(weights, weightType);
    return __multiply<T, M, false>(__Input<U, K>(input, inputType), stored, stored, __Arrangement(order, transposes, stride));
}

/// The same, for an input of `count` numbers that may be packed.
CoopVec<T, M> coopVecMatMulPacked<T : __BuiltinArithmeticType, let M : int, let K : int, U : __BuiltinArithmeticType, B : __IWeights>(
    CoopVec<U, K> input, constexpr CoopVecComponentType inputType, constexpr int count,
    B weights, int weightOffset, constexpr CoopVecComponentType weightType,
    constexpr CoopVecMatrixLayout order, constexpr bool transposes, uint stride)
{
    let stored = __stored(weights, weightOffset, weightType);
    return __multiply<T, M, false>(__Input<U, K>(input, inputType, count), stored, stored, __Arrangement(order, transposes, stride));
}

CoopVec<T, M> coopVecMatMulPacked<T : __BuiltinArithmeticType, let M : int, let K : int, U : __BuiltinArithmeticType>(
    CoopVec<U, K> input, constexpr CoopVecComponentType inputType, constexpr int count,
    Ptr<void> weights, constexpr CoopVecComponentType weightType,
    constexpr CoopVecMatrixLayout order, constexpr bool transposes, uint stride)
{
    let stored = __stored(weights, weightType);
    return __multiply<T, M, false>(__Input<U, K>(input, inputType, count), stored, stored, __Arrangement(order, transposes, stride));
}

/// An `M` by `K` matrix times the input, plus `M` numbers.
CoopVec<T, M> coopVecMatMulAdd<T : __BuiltinArithmeticType, let M : int, let K : int, U : __BuiltinArithmeticType, B : __IWeights, C : __IWeights>(
    CoopVec<U, K> input, constexpr CoopVecComponentType inputType,
    B weights, int weightOffset, constexpr CoopVecComponentType weightType,
    C bias, int biasOffset, constexpr CoopVecComponentType biasType,
    constexpr CoopVecMatrixLayout order, constexpr bool transposes, uint stride)
{
    return __multiply<T, M, true>(__Input<U, K>(input, inputType), __stored(weights, weightOffset, weightType),
        __stored(bias, biasOffset, biasType), __Arrangement(order, transposes, stride));
}

CoopVec<T, M> coopVecMatMulAdd<T : __BuiltinArithmeticType, let M : int, let K : int, U : __BuiltinArithmeticType>(
    CoopVec<U, K> input, constexpr CoopVecComponentType inputType,
    Ptr<void> weights, constexpr CoopVecComponentType weightType,
    Ptr<void> bias, constexpr CoopVecComponentType biasType,
    constexpr CoopVecMatrixLayout order, constexpr bool transposes, uint stride)
{
    return __multiply<T, M, true>(__Input<U, K>(input, inputType), __stored(weights, weightType),
        __stored(bias, biasType), __Arrangement(order, transposes, stride));
}

/// The same, for an input of `count` numbers that may be packed.
CoopVec<T, M> coopVecMatMulAddPacked<T : __BuiltinArithmeticType, let M : int, let K : int, U : __BuiltinArithmeticType, B : __IWeights, C : __IWeights>(
    CoopVec<U, K> input, constexpr CoopVecComponentType inputType, constexpr int count,
    B weights, int weightOffset, constexpr CoopVecComponentType weightType,
    C bias, int biasOffset, constexpr CoopVecComponentType biasType,
    constexpr CoopVecMatrixLayout order, constexpr bool transposes, uint stride)
{
    return __multiply<T, M, true>(__Input<U, K>(input, inputType, count), __stored(weights, weightOffset, weightType),
        __stored(bias, biasOffset, biasType), __Arrangement(order, transposes, stride));
}

CoopVec<T, M> coopVecMatMulAddPacked<T : __BuiltinArithmeticType, let M : int, let K : int, U : __BuiltinArithmeticType>(
    CoopVec<U, K> input, constexpr CoopVecComponentType inputType, constexpr int count,
    Ptr<void> weights, constexpr CoopVecComponentType weightType,
    Ptr<void> bias, constexpr CoopVecComponentType biasType,
    constexpr CoopVecMatrixLayout order, constexpr bool transposes, uint stride)
{
    return __multiply<T, M, true>(__Input<U, K>(input, inputType, count), __stored(weights, weightType),
        __stored(bias, biasType), __Arrangement(order, transposes, stride));
}

/// Each adds a product to this vector.
extension<T : __BuiltinArithmeticType, let N : int> CoopVec<T, N>
{
    [mutating] void matMulAccum<U : __BuiltinArithmeticType, let K : int, B : __IWeights>(
        CoopVec<U, K> input, constexpr CoopVecComponentType inputType,
        B weights, int weightOffset, constexpr CoopVecComponentType weightType,
        constexpr CoopVecMatrixLayout order, constexpr bool transposes, uint stride)
    {
        this = this + coopVecMatMul<T, N>(input, inputType, weights, weightOffset, weightType,
            order, transposes, stride);
    }

    [mutating] void matMulAccumPacked<U : __BuiltinArithmeticType, let K : int, B : __IWeights>(
        CoopVec<U, K> input, constexpr CoopVecComponentType inputType, constexpr int count,
        B weights, int weightOffset, constexpr CoopVecComponentType weightType,
        constexpr CoopVecMatrixLayout order, constexpr bool transposes, uint stride)
    {
        this = this + coopVecMatMulPacked<T, N>(input, inputType, count, weights, weightOffset, weightType,
            order, transposes, stride);
    }

    [mutating] void matMulAddAccum<U : __BuiltinArithmeticType, let K : int, B : __IWeights, C : __IWeights>(
        CoopVec<U, K> input, constexpr CoopVecComponentType inputType,
        B weights, int weightOffset, constexpr CoopVecComponentType weightType,
        C bias, int biasOffset, constexpr CoopVecComponentType biasType,
        constexpr CoopVecMatrixLayout order, constexpr bool transposes, uint stride)
    {
        this = this + coopVecMatMulAdd<T, N>(input, inputType, weights, weightOffset, weightType,
            bias, biasOffset, biasType, order, transposes, stride);
    }

    [mutating] void matMulAddAccumPacked<U : __BuiltinArithmeticType, let K : int, B : __IWeights, C : __IWeights>(
        CoopVec<U, K> input, constexpr CoopVecComponentType inputType, constexpr int count,
        B weights, int weightOffset, constexpr CoopVecComponentType weightType,
        C bias, int biasOffset, constexpr CoopVecComponentType biasType,
        constexpr CoopVecMatrixLayout order, constexpr bool transposes, uint stride)
    {
        this = this + coopVecMatMulAddPacked<T, N>(input, inputType, count, weights, weightOffset, weightType,
            bias, biasOffset, biasType, order, transposes, stride);
    }
}
