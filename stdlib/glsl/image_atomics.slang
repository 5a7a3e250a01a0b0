// The operations of `atomics.slang`, on a texel or on one of its samples.

T imageAtomicAdd<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Image<T, S, A, 0> image, __ImagePlace<S, A> p, T value,
    int scope = gl_ScopeDevice, int storage = 0, int semantics = 0)
{
    return __atomicAdd(value, image[p, 0, value], __order(storage, semantics), __scope(scope));
}
T imageAtomicMin<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Image<T, S, A, 0> image, __ImagePlace<S, A> p, T value,
    int scope = gl_ScopeDevice, int storage = 0, int semantics = 0)
{
    return __atomicMin(value, image[p, 0, value], __order(storage, semantics), __scope(scope));
}
T imageAtomicMax<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Image<T, S, A, 0> image, __ImagePlace<S, A> p, T value,
    int scope = gl_ScopeDevice, int storage = 0, int semantics = 0)
{
    return __atomicMax(value, image[p, 0, value], __order(storage, semantics), __scope(scope));
}
T imageAtomicAnd<T : __BuiltinIntegerType, S : __ITextureShape, let A : int>(__Image<T, S, A, 0> image, __ImagePlace<S, A> p, T value,
    int scope = gl_ScopeDevice, int storage = 0, int semantics = 0)
{
    return __atomicAnd(value, image[p, 0, value], __order(storage, semantics), __scope(scope));
}
T imageAtomicOr<T : __BuiltinIntegerType, S : __ITextureShape, let A : int>(__Image<T, S, A, 0> image, __ImagePlace<S, A> p, T value,
    int scope = gl_ScopeDevice, int storage = 0, int semantics = 0)
{
    return __atomicOr(value, image[p, 0, value], __order(storage, semantics), __scope(scope));
}
T imageAtomicXor<T : __BuiltinIntegerType, S : __ITextureShape, let A : int>(__Image<T, S, A, 0> image, __ImagePlace<S, A> p, T value,
    int scope = gl_ScopeDevice, int storage = 0, int semantics = 0)
{
    return __atomicXor(value, image[p, 0, value], __order(storage, semantics), __scope(scope));
}
T imageAtomicExchange<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Image<T, S, A, 0> image, __ImagePlace<S, A> p,
    T value, int scope = gl_ScopeDevice, int storage = 0, int semantics = 0)
{
    return __atomicExchange(value, image[p, 0, value], __order(storage, semantics), __scope(scope));
}
T imageAtomicCompSwap<T : __BuiltinIntegerType, S : __ITextureShape, let A : int>(__Image<T, S, A, 0> image, __ImagePlace<S, A> p,
    T expected, T value, int scope = gl_ScopeDevice, int storage = 0, int semantics = 0, int storageIfUnequal = 0,
        int semanticsIfUnequal = 0)
{
    let ifUnequal = __order(storageIfUnequal, semanticsIfUnequal);
    return __atomicSwapIfEqual(value, expected, image[p, 0, value], __order(storage, semantics), ifUnequal, __scope(scope));
}
T imageAtomicLoad<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Image<T, S, A, 0> image, __ImagePlace<S, A> p,
    int scope, int storage, int semantics)
{
    return __atomicLoad<T>(image[p, 0, T(0)], __order(storage, semantics), __scope(scope));
}
void imageAtomicStore<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Image<T, S, A, 0> image, __ImagePlace<S, A> p,
    T value, int scope, int storage, int semantics)
{
    __atomicStore(value, image[p, 0, value], __order(storage, semantics), __scope(scope));
}

T imageAtomicAdd<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Image<T, S, A, 1> image, __ImagePlace<S, A> p,
    int sampleIndex, T value, int scope = gl_ScopeDevice, int storage = 0, int semantics = 0)
{
    return __atomicAdd(value, image[p, sampleIndex, value], __order(storage, semantics), __scope(scope));
}
T imageAtomicMin<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Image<T, S, A, 1> image, __ImagePlace<S, A> p,
    int sampleIndex, T value, int scope = gl_ScopeDevice, int storage = 0, int semantics = 0)
{
    return __atomicMin(value, image[p, sampleIndex, value], __order(storage, semantics), __scope(scope));
}
T imageAtomicMax<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Image<T, S, A, 1> image, __ImagePlace<S, A> p,
    int sampleIndex, T value, int scope = gl_ScopeDevice, int storage = 0, int semantics = 0)
{
    return __atomicMax(value, image[p, sampleIndex, value], __order(storage, semantics), __scope(scope));
}
T imageAtomicAnd<T : __BuiltinIntegerType, S : __ITextureShape, let A : int>(__Image<T, S, A, 1> image, __ImagePlace<S, A> p,
    int sampleIndex, T value, int scope = gl_ScopeDevice, int storage = 0, int semantics = 0)
{
    return __atomicAnd(value, image[p, sampleIndex, value], __order(storage, semantics), __scope(scope));
}
T imageAtomicOr<T : __BuiltinIntegerType, S : __ITextureShape, let A : int>(__Image<T, S, A, 1> image, __ImagePlace<S, A> p,
    int sampleIndex, T value, int scope = gl_ScopeDevice, int storage = 0, int semantics = 0)
{
    return __atomicOr(value, image[p, sampleIndex, value], __order(storage, semantics), __scope(scope));
}
T imageAtomicXor<T : __BuiltinIntegerType, S : __ITextureShape, let A : int>(__Image<T, S, A, 1> image, __ImagePlace<S, A> p,
    int sampleIndex, T value, int scope = gl_ScopeDevice, int storage = 0, int semantics = 0)
{
    return __atomicXor(value, image[p, sampleIndex, value], __order(storage, semantics), __scope(scope));
}
T imageAtomicExchange<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Image<T, S, A, 1> image, __ImagePlace<S, A> p,
    int sampleIndex, T value, int scope = gl_ScopeDevice, int storage = 0, int semantics = 0)
{
    return __atomicExchange(value, image[p, sampleIndex, value], __order(storage, semantics), __scope(scope));
}
T imageAtomicCompSwap<T : __BuiltinIntegerType, S : __ITextureShape, let A : int>(__Image<T, S, A, 1> image, __ImagePlace<S, A> p,
    int sampleIndex, T expected, T value, int scope = gl_ScopeDevice, int storage = 0, int semantics = 0, int storageIfUnequal = 0,
        int semanticsIfUnequal = 0)
{
    let ifUnequal = __order(storageIfUnequal, semanticsIfUnequal);
    return __atomicSwapIfEqual(value, expected, image[p, sampleIndex, value], __order(storage, semantics), ifUnequal, __scope(scope));
}
T imageAtomicLoad<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Image<T, S, A, 1> image, __ImagePlace<S, A> p,
    int sampleIndex, int scope, int storage, int semantics)
{
    return __atomicLoad<T>(image[p, sampleIndex, T(0)], __order(storage, semantics), __scope(scope));
}
void imageAtomicStore<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int>(__Image<T, S, A, 1> image, __ImagePlace<S, A> p,
    int sampleIndex, T value, int scope, int storage, int semantics)
{
    __atomicStore(value, image[p, sampleIndex, value], __order(storage, semantics), __scope(scope));
}

extension<T : __BuiltinArithmeticType, S : __ITextureShape, let A : int, let MS : int> _Texture<vector<T, 4>, S, A, MS, 0, 1, 0, 0, 0>
{
    /// The only component of a texel. `like` keeps this apart from Slang's subscripts.
    __subscript(vector<int, S.dimensions + A * (1 - S.dimensions + S.planeDimensions)> p, int sampleIndex, T like) -> T
    {
        [nonmutating, __builtin("texel")] ref;
    }
}
