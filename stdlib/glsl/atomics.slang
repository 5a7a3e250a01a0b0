// Atomic operations on buffers, shared memory and images. Each gives the value from before it, and orders nothing else.

T atomicAdd<T : IArithmeticAtomicable>(__ref T memory, T value) { return __atomicAdd(value, memory, 0); }
T atomicMin<T : IArithmeticAtomicable>(__ref T memory, T value) { return __atomicMin(value, memory, 0); }
T atomicMax<T : IArithmeticAtomicable>(__ref T memory, T value) { return __atomicMax(value, memory, 0); }
T atomicAnd<T : IBitAtomicable>(__ref T memory, T value) { return __atomicAnd(value, memory, 0); }
T atomicOr<T : IBitAtomicable>(__ref T memory, T value) { return __atomicOr(value, memory, 0); }
T atomicXor<T : IBitAtomicable>(__ref T memory, T value) { return __atomicXor(value, memory, 0); }
T atomicExchange<T : IArithmeticAtomicable>(__ref T memory, T value) { return __atomicExchange(value, memory, 0); }
T atomicCompSwap<T : IBitAtomicable>(__ref T memory, T expected, T value) { return __atomicSwapIfEqual(value, expected, memory, 0, 0); }

T imageAtomicAdd<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Image<T, S, A, 0> image, __ImagePlace<S, A> p, T value)
{
    return __atomicAdd(value, image[p, 0, value], 0);
}
T imageAtomicMin<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Image<T, S, A, 0> image, __ImagePlace<S, A> p, T value)
{
    return __atomicMin(value, image[p, 0, value], 0);
}
T imageAtomicMax<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Image<T, S, A, 0> image, __ImagePlace<S, A> p, T value)
{
    return __atomicMax(value, image[p, 0, value], 0);
}
T imageAtomicAnd<T : __BuiltinIntegerType, S : __ITextureShape, let A : int>(__Image<T, S, A, 0> image, __ImagePlace<S, A> p, T value)
{
    return __atomicAnd(value, image[p, 0, value], 0);
}
T imageAtomicOr<T : __BuiltinIntegerType, S : __ITextureShape, let A : int>(__Image<T, S, A, 0> image, __ImagePlace<S, A> p, T value)
{
    return __atomicOr(value, image[p, 0, value], 0);
}
T imageAtomicXor<T : __BuiltinIntegerType, S : __ITextureShape, let A : int>(__Image<T, S, A, 0> image, __ImagePlace<S, A> p, T value)
{
    return __atomicXor(value, image[p, 0, value], 0);
}
T imageAtomicExchange<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Image<T, S, A, 0> image, __ImagePlace<S, A> p,
    T value)
{
    return __atomicExchange(value, image[p, 0, value], 0);
}
T imageAtomicCompSwap<T : __BuiltinIntegerType, S : __ITextureShape, let A : int>(__Image<T, S, A, 0> image, __ImagePlace<S, A> p,
    T expected, T value)
{
    return __atomicSwapIfEqual(value, expected, image[p, 0, value], 0, 0);
}

T imageAtomicAdd<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Image<T, S, A, 1> image, __ImagePlace<S, A> p,
    int sampleIndex, T value)
{
    return __atomicAdd(value, image[p, sampleIndex, value], 0);
}
T imageAtomicMin<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Image<T, S, A, 1> image, __ImagePlace<S, A> p,
    int sampleIndex, T value)
{
    return __atomicMin(value, image[p, sampleIndex, value], 0);
}
T imageAtomicMax<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Image<T, S, A, 1> image, __ImagePlace<S, A> p,
    int sampleIndex, T value)
{
    return __atomicMax(value, image[p, sampleIndex, value], 0);
}
T imageAtomicAnd<T : __BuiltinIntegerType, S : __ITextureShape, let A : int>(__Image<T, S, A, 1> image, __ImagePlace<S, A> p,
    int sampleIndex, T value)
{
    return __atomicAnd(value, image[p, sampleIndex, value], 0);
}
T imageAtomicOr<T : __BuiltinIntegerType, S : __ITextureShape, let A : int>(__Image<T, S, A, 1> image, __ImagePlace<S, A> p,
    int sampleIndex, T value)
{
    return __atomicOr(value, image[p, sampleIndex, value], 0);
}
T imageAtomicXor<T : __BuiltinIntegerType, S : __ITextureShape, let A : int>(__Image<T, S, A, 1> image, __ImagePlace<S, A> p,
    int sampleIndex, T value)
{
    return __atomicXor(value, image[p, sampleIndex, value], 0);
}
T imageAtomicExchange<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Image<T, S, A, 1> image, __ImagePlace<S, A> p,
    int sampleIndex, T value)
{
    return __atomicExchange(value, image[p, sampleIndex, value], 0);
}
T imageAtomicCompSwap<T : __BuiltinIntegerType, S : __ITextureShape, let A : int>(__Image<T, S, A, 1> image, __ImagePlace<S, A> p,
    int sampleIndex, T expected, T value)
{
    return __atomicSwapIfEqual(value, expected, image[p, sampleIndex, value], 0, 0);
}

extension<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int, let MS : int> _Texture<vector<T, 4>, S, A, MS, 0, 1, 0, 0, 0>
{
    /// The only component of a texel. `like` keeps this apart from Slang's subscripts.
    __subscript<let N : int>(vector<int, N> p, int sampleIndex, T like) -> T { [nonmutating, __builtin("texel")] ref; }
}
