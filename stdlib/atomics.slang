// Atomic operations, as `__atomic_…`, as methods of `Atomic<T>` and as `Interlocked…`. Each gives the value from before it.

enum MemoryOrder { Relaxed, Acquire, Release, AcquireRelease, SeqCst }

/// SPIR-V's memory semantics for an order, over buffers, shared memory and images. `allowed` has the `Acquire` (1) and
/// `Release` (2) bits that the instruction can use. Vulkan has nothing stronger than both.
uint __semantics(MemoryOrder order, uint allowed = 3)
{
    let bits = select(order == MemoryOrder.SeqCst, 3u, uint(order)) & allowed;
    return select(bits == 0, 0u, 0x940u | (1u << bits));
}

// `D` is `T` or `Atomic<T>`. The value comes first because it picks the instruction. Scope 1 is the device.
[__spirv("OpAtomicFAddEXT|OpAtomicIAdd $1 $3 $2 $0")] T __atomicAdd<T, D>(T value, __ref D dest, uint semantics, uint scope = 1);
[__spirv("OpAtomicFMinEXT|OpAtomicSMin|OpAtomicUMin $1 $3 $2 $0")]
T __atomicMin<T, D>(T value, __ref D dest, uint semantics, uint scope = 1);
[__spirv("OpAtomicFMaxEXT|OpAtomicSMax|OpAtomicUMax $1 $3 $2 $0")]
T __atomicMax<T, D>(T value, __ref D dest, uint semantics, uint scope = 1);
[__spirv("OpAtomicAnd $1 $3 $2 $0")] T __atomicAnd<T, D>(T value, __ref D dest, uint semantics, uint scope = 1);
[__spirv("OpAtomicOr $1 $3 $2 $0")] T __atomicOr<T, D>(T value, __ref D dest, uint semantics, uint scope = 1);
[__spirv("OpAtomicXor $1 $3 $2 $0")] T __atomicXor<T, D>(T value, __ref D dest, uint semantics, uint scope = 1);
[__spirv("OpAtomicExchange $1 $3 $2 $0")] T __atomicExchange<T, D>(T value, __ref D dest, uint semantics, uint scope = 1);
[__spirv("OpAtomicStore $1 $3 $2 $0")] void __atomicStore<T, D>(T value, __ref D dest, uint semantics, uint scope = 1);
[__spirv("OpAtomicLoad $0 $2 $1")] T __atomicLoad<T, D>(__ref D source, uint semantics, uint scope = 1);
[__spirv("OpAtomicCompareExchange $2 $5 $3 $4 $0 $1")]
T __atomicSwapIfEqual<T, D>(T value, T expected, __ref D dest, uint ifEqual, uint ifUnequal, uint scope = 1);

T __atomicCompareExchange<T, D>(T value, T expected, __ref D dest, MemoryOrder success, MemoryOrder failure)
{
    static_assert(T is __BuiltinIntegerType, "SPIR-V can compare and exchange only integers");
    return __atomicSwapIfEqual(value, expected, dest, __semantics(success), __semantics(failure, 1));
}

T __atomic_add<T : IArithmeticAtomicable>(__ref T dest, T value, MemoryOrder order = MemoryOrder.Relaxed)
{
    return __atomicAdd(value, dest, __semantics(order));
}
T __atomic_sub<T : IArithmeticAtomicable>(__ref T dest, T value, MemoryOrder order = MemoryOrder.Relaxed)
{
    return __atomicAdd(value.neg(), dest, __semantics(order));
}
T __atomic_min<T : IArithmeticAtomicable>(__ref T dest, T value, MemoryOrder order = MemoryOrder.Relaxed)
{
    return __atomicMin(value, dest, __semantics(order));
}
T __atomic_max<T : IArithmeticAtomicable>(__ref T dest, T value, MemoryOrder order = MemoryOrder.Relaxed)
{
    return __atomicMax(value, dest, __semantics(order));
}
T __atomic_and<T : IBitAtomicable>(__ref T dest, T value, MemoryOrder order = MemoryOrder.Relaxed)
{
    return __atomicAnd(value, dest, __semantics(order));
}
T __atomic_or<T : IBitAtomicable>(__ref T dest, T value, MemoryOrder order = MemoryOrder.Relaxed)
{
    return __atomicOr(value, dest, __semantics(order));
}
T __atomic_xor<T : IBitAtomicable>(__ref T dest, T value, MemoryOrder order = MemoryOrder.Relaxed)
{
    return __atomicXor(value, dest, __semantics(order));
}
T __atomic_exchange<T : IAtomicable>(__ref T dest, T value, MemoryOrder order = MemoryOrder.Relaxed)
{
    return __atomicExchange(value, dest, __semantics(order));
}
T __atomic_increment<T : IBitAtomicable>(__ref T dest, MemoryOrder order = MemoryOrder.Relaxed)
{
    return __atomicAdd(T(1), dest, __semantics(order));
}
T __atomic_decrement<T : IBitAtomicable>(__ref T dest, MemoryOrder order = MemoryOrder.Relaxed)
{
    return __atomicAdd(T(-1), dest, __semantics(order));
}
T __atomic_compare_exchange<T : IAtomicable>(__ref T dest, T compareValue, T newValue, MemoryOrder successOrder = MemoryOrder.Relaxed,
    MemoryOrder failOrder = MemoryOrder.Relaxed)
{
    return __atomicCompareExchange(newValue, compareValue, dest, successOrder, failOrder);
}

extension<T : IAtomicable> Atomic<T>
{
    [__ref] T load(MemoryOrder order = MemoryOrder.Relaxed) { return __atomicLoad<T>(this, __semantics(order, 1)); }
    [__ref] void store(T value, MemoryOrder order = MemoryOrder.Relaxed) { __atomicStore(value, this, __semantics(order, 2)); }
    [__ref] T exchange(T value, MemoryOrder order = MemoryOrder.Relaxed) { return __atomicExchange(value, this, __semantics(order)); }

    /// Stores `newValue` if the value is `compareValue`.
    [__ref] T compareExchange(T compareValue, T newValue, MemoryOrder successOrder = MemoryOrder.Relaxed,
        MemoryOrder failOrder = MemoryOrder.Relaxed)
    {
        return __atomicCompareExchange(newValue, compareValue, this, successOrder, failOrder);
    }
}

extension<T : IArithmeticAtomicable> Atomic<T>
{
    [__ref] T add(T value, MemoryOrder order = MemoryOrder.Relaxed) { return __atomicAdd(value, this, __semantics(order)); }
    [__ref] T sub(T value, MemoryOrder order = MemoryOrder.Relaxed) { return __atomicAdd(value.neg(), this, __semantics(order)); }
    [__ref] T min(T value, MemoryOrder order = MemoryOrder.Relaxed) { return __atomicMin(value, this, __semantics(order)); }
    [__ref] T max(T value, MemoryOrder order = MemoryOrder.Relaxed) { return __atomicMax(value, this, __semantics(order)); }

    [__ref] void reduceAdd(T value, MemoryOrder order = MemoryOrder.Relaxed) { this.add(value, order); }
    [__ref] void reduceSub(T value, MemoryOrder order = MemoryOrder.Relaxed) { this.sub(value, order); }
    [__ref] void reduceMin(T value, MemoryOrder order = MemoryOrder.Relaxed) { this.min(value, order); }
    [__ref] void reduceMax(T value, MemoryOrder order = MemoryOrder.Relaxed) { this.max(value, order); }
}

extension<T : IBitAtomicable> Atomic<T>
{
    [__ref] T and(T value, MemoryOrder order = MemoryOrder.Relaxed) { return __atomicAnd(value, this, __semantics(order)); }
    [__ref] T or(T value, MemoryOrder order = MemoryOrder.Relaxed) { return __atomicOr(value, this, __semantics(order)); }
    [__ref] T xor(T value, MemoryOrder order = MemoryOrder.Relaxed) { return __atomicXor(value, this, __semantics(order)); }
    [__ref] T increment(MemoryOrder order = MemoryOrder.Relaxed) { return __atomicAdd(T(1), this, __semantics(order)); }
    [__ref] T decrement(MemoryOrder order = MemoryOrder.Relaxed) { return __atomicAdd(T(-1), this, __semantics(order)); }

    [__ref] void reduceAnd(T value, MemoryOrder order = MemoryOrder.Relaxed) { this.and(value, order); }
    [__ref] void reduceOr(T value, MemoryOrder order = MemoryOrder.Relaxed) { this.or(value, order); }
    [__ref] void reduceXor(T value, MemoryOrder order = MemoryOrder.Relaxed) { this.xor(value, order); }
    [__ref] void reduceInc(MemoryOrder order = MemoryOrder.Relaxed) { this.increment(order); }
    [__ref] void reduceDec(MemoryOrder order = MemoryOrder.Relaxed) { this.decrement(order); }
}

T operator+= <T : IArithmeticAtomicable>(__ref Atomic<T> dest, T value) { return dest.add(value).add(value); }
T operator-= <T : IArithmeticAtomicable>(__ref Atomic<T> dest, T value) { return dest.sub(value).sub(value); }
T operator&= <T : IBitAtomicable>(__ref Atomic<T> dest, T value) { return dest.and(value).bitAnd(value); }
T operator|= <T : IBitAtomicable>(__ref Atomic<T> dest, T value) { return dest.or(value).bitOr(value); }
T operator^= <T : IBitAtomicable>(__ref Atomic<T> dest, T value) { return dest.xor(value).bitXor(value); }
T operator++ <T : IBitAtomicable>(__ref Atomic<T> dest) { return dest.increment().add(T(1)); }
__postfix T operator++ <T : IBitAtomicable>(__ref Atomic<T> dest) { return dest.increment(); }
T operator-- <T : IBitAtomicable>(__ref Atomic<T> dest) { return dest.decrement().sub(T(1)); }
__postfix T operator-- <T : IBitAtomicable>(__ref Atomic<T> dest) { return dest.decrement(); }

void InterlockedAdd<T : IArithmeticAtomicable>(__ref T dest, T value) { __atomicAdd(value, dest, 0); }
void InterlockedAdd<T : IArithmeticAtomicable>(__ref T dest, T value, out T original) { original = __atomicAdd(value, dest, 0); }
void InterlockedMin<T : IArithmeticAtomicable>(__ref T dest, T value) { __atomicMin(value, dest, 0); }
void InterlockedMin<T : IArithmeticAtomicable>(__ref T dest, T value, out T original) { original = __atomicMin(value, dest, 0); }
void InterlockedMax<T : IArithmeticAtomicable>(__ref T dest, T value) { __atomicMax(value, dest, 0); }
void InterlockedMax<T : IArithmeticAtomicable>(__ref T dest, T value, out T original) { original = __atomicMax(value, dest, 0); }
void InterlockedAnd<T : IBitAtomicable>(__ref T dest, T value) { __atomicAnd(value, dest, 0); }
void InterlockedAnd<T : IBitAtomicable>(__ref T dest, T value, out T original) { original = __atomicAnd(value, dest, 0); }
void InterlockedOr<T : IBitAtomicable>(__ref T dest, T value) { __atomicOr(value, dest, 0); }
void InterlockedOr<T : IBitAtomicable>(__ref T dest, T value, out T original) { original = __atomicOr(value, dest, 0); }
void InterlockedXor<T : IBitAtomicable>(__ref T dest, T value) { __atomicXor(value, dest, 0); }
void InterlockedXor<T : IBitAtomicable>(__ref T dest, T value, out T original) { original = __atomicXor(value, dest, 0); }
void InterlockedExchange<T : IAtomicable>(__ref T dest, T value) { __atomicExchange(value, dest, 0); }
void InterlockedExchange<T : IAtomicable>(__ref T dest, T value, out T original) { original = __atomicExchange(value, dest, 0); }
void InterlockedCompareStore<T : IAtomicable>(__ref T dest, T compareValue, T value)
{
    __atomic_compare_exchange(dest, compareValue, value);
}
void InterlockedCompareExchange<T : IAtomicable>(__ref T dest, T compareValue, T value, out T original)
{
    original = __atomic_compare_exchange(dest, compareValue, value);
}

extension RWByteAddressBuffer
{
    void InterlockedAdd(uint offset, uint value) { __atomicAdd(value, this[offset, value], 0); }
    void InterlockedAdd(uint offset, uint value, out uint original) { original = __atomicAdd(value, this[offset, value], 0); }
    void InterlockedAdd64(uint offset, int64_t value) { __atomicAdd(value, this[offset, value], 0); }
    void InterlockedAdd64(uint offset, uint64_t value) { __atomicAdd(value, this[offset, value], 0); }
    void InterlockedAdd64(uint offset, int64_t value, out int64_t original) { original = __atomicAdd(value, this[offset, value], 0); }
    void InterlockedAdd64(uint offset, uint64_t value, out uint64_t original) { original = __atomicAdd(value, this[offset, value], 0); }
    uint64_t InterlockedAddU64(uint offset, uint64_t value) { return __atomicAdd(value, this[offset, value], 0); }

    void InterlockedMin(uint offset, uint value) { __atomicMin(value, this[offset, value], 0); }
    void InterlockedMin(uint offset, uint value, out uint original) { original = __atomicMin(value, this[offset, value], 0); }
    void InterlockedMin64(uint offset, int64_t value) { __atomicMin(value, this[offset, value], 0); }
    void InterlockedMin64(uint offset, uint64_t value) { __atomicMin(value, this[offset, value], 0); }
    void InterlockedMin64(uint offset, int64_t value, out int64_t original) { original = __atomicMin(value, this[offset, value], 0); }
    void InterlockedMin64(uint offset, uint64_t value, out uint64_t original) { original = __atomicMin(value, this[offset, value], 0); }
    uint64_t InterlockedMinU64(uint offset, uint64_t value) { return __atomicMin(value, this[offset, value], 0); }

    void InterlockedMax(uint offset, uint value) { __atomicMax(value, this[offset, value], 0); }
    void InterlockedMax(uint offset, uint value, out uint original) { original = __atomicMax(value, this[offset, value], 0); }
    void InterlockedMax64(uint offset, int64_t value) { __atomicMax(value, this[offset, value], 0); }
    void InterlockedMax64(uint offset, uint64_t value) { __atomicMax(value, this[offset, value], 0); }
    void InterlockedMax64(uint offset, int64_t value, out int64_t original) { original = __atomicMax(value, this[offset, value], 0); }
    void InterlockedMax64(uint offset, uint64_t value, out uint64_t original) { original = __atomicMax(value, this[offset, value], 0); }
    uint64_t InterlockedMaxU64(uint offset, uint64_t value) { return __atomicMax(value, this[offset, value], 0); }

    void InterlockedAnd(uint offset, uint value) { __atomicAnd(value, this[offset, value], 0); }
    void InterlockedAnd(uint offset, uint value, out uint original) { original = __atomicAnd(value, this[offset, value], 0); }
    void InterlockedAnd64(uint offset, int64_t value) { __atomicAnd(value, this[offset, value], 0); }
    void InterlockedAnd64(uint offset, uint64_t value) { __atomicAnd(value, this[offset, value], 0); }
    void InterlockedAnd64(uint offset, int64_t value, out int64_t original) { original = __atomicAnd(value, this[offset, value], 0); }
    void InterlockedAnd64(uint offset, uint64_t value, out uint64_t original) { original = __atomicAnd(value, this[offset, value], 0); }
    uint64_t InterlockedAndU64(uint offset, uint64_t value) { return __atomicAnd(value, this[offset, value], 0); }

    void InterlockedOr(uint offset, uint value) { __atomicOr(value, this[offset, value], 0); }
    void InterlockedOr(uint offset, uint value, out uint original) { original = __atomicOr(value, this[offset, value], 0); }
    void InterlockedOr64(uint offset, int64_t value) { __atomicOr(value, this[offset, value], 0); }
    void InterlockedOr64(uint offset, uint64_t value) { __atomicOr(value, this[offset, value], 0); }
    void InterlockedOr64(uint offset, int64_t value, out int64_t original) { original = __atomicOr(value, this[offset, value], 0); }
    void InterlockedOr64(uint offset, uint64_t value, out uint64_t original) { original = __atomicOr(value, this[offset, value], 0); }
    uint64_t InterlockedOrU64(uint offset, uint64_t value) { return __atomicOr(value, this[offset, value], 0); }

    void InterlockedXor(uint offset, uint value) { __atomicXor(value, this[offset, value], 0); }
    void InterlockedXor(uint offset, uint value, out uint original) { original = __atomicXor(value, this[offset, value], 0); }
    void InterlockedXor64(uint offset, int64_t value) { __atomicXor(value, this[offset, value], 0); }
    void InterlockedXor64(uint offset, uint64_t value) { __atomicXor(value, this[offset, value], 0); }
    void InterlockedXor64(uint offset, int64_t value, out int64_t original) { original = __atomicXor(value, this[offset, value], 0); }
    void InterlockedXor64(uint offset, uint64_t value, out uint64_t original) { original = __atomicXor(value, this[offset, value], 0); }
    uint64_t InterlockedXorU64(uint offset, uint64_t value) { return __atomicXor(value, this[offset, value], 0); }

    void InterlockedExchange(uint offset, uint value) { __atomicExchange(value, this[offset, value], 0); }
    void InterlockedExchange(uint offset, uint value, out uint original) { original = __atomicExchange(value, this[offset, value], 0); }
    void InterlockedExchange64(uint offset, int64_t value) { __atomicExchange(value, this[offset, value], 0); }
    void InterlockedExchange64(uint offset, uint64_t value) { __atomicExchange(value, this[offset, value], 0); }
    void InterlockedExchange64(uint offset, int64_t value, out int64_t original)
    {
        original = __atomicExchange(value, this[offset, value], 0);
    }
    void InterlockedExchange64(uint offset, uint64_t value, out uint64_t original)
    {
        original = __atomicExchange(value, this[offset, value], 0);
    }
    uint64_t InterlockedExchangeU64(uint offset, uint64_t value) { return __atomicExchange(value, this[offset, value], 0); }

    void InterlockedAddI64(uint offset, int64_t value) { __atomicAdd(value, this[offset, value], 0); }
    void InterlockedAddI64(uint offset, int64_t value, out int64_t original) { original = __atomicAdd(value, this[offset, value], 0); }
    void InterlockedAddF16(uint offset, half value, out half original) { original = __atomicAdd(value, this[offset, value], 0); }
    void InterlockedAddF32(uint offset, float value) { __atomicAdd(value, this[offset, value], 0); }
    void InterlockedAddF32(uint offset, float value, out float original) { original = __atomicAdd(value, this[offset, value], 0); }
    void InterlockedAddF64(uint offset, double value, out double original) { original = __atomicAdd(value, this[offset, value], 0); }
    void InterlockedExchangeFloat(uint offset, float value, out float original)
    {
        original = __atomicExchange(value, this[offset, value], 0);
    }

    void InterlockedCompareStore(uint offset, uint compareValue, uint value)
    {
        __atomic_compare_exchange(this[offset, value], compareValue, value);
    }
    void InterlockedCompareExchange(uint offset, uint compareValue, uint value, out uint original)
    {
        original = __atomic_compare_exchange(this[offset, value], compareValue, value);
    }
    void InterlockedCompareStore64(uint offset, int64_t compareValue, int64_t value)
    {
        __atomic_compare_exchange(this[offset, value], compareValue, value);
    }
    void InterlockedCompareExchange64(uint offset, int64_t compareValue, int64_t value, out int64_t original)
    {
        original = __atomic_compare_exchange(this[offset, value], compareValue, value);
    }
    void InterlockedCompareStore64(uint offset, uint64_t compareValue, uint64_t value)
    {
        __atomic_compare_exchange(this[offset, value], compareValue, value);
    }
    void InterlockedCompareExchange64(uint offset, uint64_t compareValue, uint64_t value, out uint64_t original)
    {
        original = __atomic_compare_exchange(this[offset, value], compareValue, value);
    }
    void InterlockedCompareExchangeU64(uint offset, uint64_t compareValue, uint64_t value, out uint64_t original)
    {
        original = __atomic_compare_exchange(this[offset, value], compareValue, value);
    }

    /// Compares the bits, so that a NaN can match and the two zeros differ.
    void InterlockedCompareExchangeFloatBitwise(uint offset, float compareValue, float value, out float original)
    {
        original = bit_cast<float>(__atomic_compare_exchange(this[offset, 0u], bit_cast<uint>(compareValue), bit_cast<uint>(value)));
    }
    void InterlockedCompareStoreFloatBitwise(uint offset, float compareValue, float value)
    {
        InterlockedCompareStore(offset, bit_cast<uint>(compareValue), bit_cast<uint>(value));
    }
}
