// Atomic operations on buffers and shared memory. Each gives the value from before it, and by default orders nothing else.

T atomicAdd<T : IArithmeticAtomicable>(__ref T memory, T value, int scope = gl_ScopeDevice, int storage = 0, int semantics = 0)
{
    return __atomicAdd(value, memory, __order(storage, semantics), __scope(scope));
}
T atomicMin<T : IArithmeticAtomicable>(__ref T memory, T value, int scope = gl_ScopeDevice, int storage = 0, int semantics = 0)
{
    return __atomicMin(value, memory, __order(storage, semantics), __scope(scope));
}
T atomicMax<T : IArithmeticAtomicable>(__ref T memory, T value, int scope = gl_ScopeDevice, int storage = 0, int semantics = 0)
{
    return __atomicMax(value, memory, __order(storage, semantics), __scope(scope));
}
T atomicAnd<T : IBitAtomicable>(__ref T memory, T value, int scope = gl_ScopeDevice, int storage = 0, int semantics = 0)
{
    return __atomicAnd(value, memory, __order(storage, semantics), __scope(scope));
}
T atomicOr<T : IBitAtomicable>(__ref T memory, T value, int scope = gl_ScopeDevice, int storage = 0, int semantics = 0)
{
    return __atomicOr(value, memory, __order(storage, semantics), __scope(scope));
}
T atomicXor<T : IBitAtomicable>(__ref T memory, T value, int scope = gl_ScopeDevice, int storage = 0, int semantics = 0)
{
    return __atomicXor(value, memory, __order(storage, semantics), __scope(scope));
}
T atomicExchange<T : IArithmeticAtomicable>(__ref T memory, T value, int scope = gl_ScopeDevice, int storage = 0, int semantics = 0)
{
    return __atomicExchange(value, memory, __order(storage, semantics), __scope(scope));
}
T atomicCompSwap<T : IBitAtomicable>(__ref T memory, T expected, T value, int scope = gl_ScopeDevice, int storage = 0, int semantics = 0,
    int storageIfUnequal = 0, int semanticsIfUnequal = 0)
{
    let ifUnequal = __order(storageIfUnequal, semanticsIfUnequal);
    return __atomicSwapIfEqual(value, expected, memory, __order(storage, semantics), ifUnequal, __scope(scope));
}
T atomicLoad<T : IArithmeticAtomicable>(__ref T memory, int scope, int storage, int semantics)
{
    return __atomicLoad<T>(memory, __order(storage, semantics), __scope(scope));
}
void atomicStore<T : IArithmeticAtomicable>(__ref T memory, T value, int scope, int storage, int semantics)
{
    __atomicStore(value, memory, __order(storage, semantics), __scope(scope));
}
