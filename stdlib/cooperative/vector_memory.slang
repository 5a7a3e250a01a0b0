// The kinds of memory that cooperative vectors are loaded from, behind one interface.

/// Whether `-emulate-cooperative-vectors` was given. The result is a constant.
[__builtin("emulates_vectors")] bool __emulatesVectors();
/// A buffer's bytes as an array of any type.
[__builtin("view")] Ref<T[]> __view<T, B>(B buffer);
[__builtin("address_of")] P __addressOf<P, T>(const __ref T place);

/// Offsets are in bytes. SPIR-V's instructions take the `elements`, and ordinary code uses the rest.
interface __IMemory
{
    associatedtype Elements;

    Ref<Elements> elements();
    T read<T>(uint offset);
    void write<T>(uint offset, T value);
    /// Atomically.
    void add<T : __BuiltinArithmeticType>(uint offset, T value);
}

/// `word` holds the bytes at `offset`. Only 32-bit integers are sure to have atomics.
void __addWithin<T : __BuiltinArithmeticType>(__ref uint word, uint offset, T value)
{
    if (T is half) __atomicAddToHalfOf(word, offset, half(value));
    else if (T is float)
    {
        var seen = __atomicLoad<uint>(word, 0);
        for (;;)
        {
            let expected = seen;
            seen = __atomic_compare_exchange(word, expected, asuint(asfloat(expected) + float(value)));
            if (seen == expected) break;
        }
    }
}

/// `E` is what the instructions take its elements for.
struct __BufferMemory<B, E, L = DefaultDataLayout> : __IMemory
{
    typealias Elements = E[];

    B buffer;

    __init(B buffer)
    {
        static_assert(!__emulatesVectors() || !(L is Std140DataLayout), "an emulated `CoopVec` can't use a buffer with `Std140DataLayout`");
        this.buffer = buffer;
    }

    Ref<E[]> elements() { return __view<E>(buffer); }
    T read<T>(uint offset) { return __view<T>(buffer)[offset / uint(sizeof(T))]; }
    void write<T>(uint offset, T value) { __view<T>(buffer)[offset / uint(sizeof(T))] = value; }
    void add<T : __BuiltinArithmeticType>(uint offset, T value) { __addWithin(__view<uint>(buffer)[offset / 4], offset, value); }
}

struct __DeviceMemory<E> : __IMemory
{
    typealias Elements = E[];

    Ptr<E> start;

    Ptr<T> at<T>(uint offset) { return Ptr<T>(start) + offset / uint(sizeof(T)); }
    Ref<E[]> elements() { return *Ptr<E[]>(start); }
    T read<T>(uint offset) { return *at<T>(offset); }
    void write<T>(uint offset, T value) { *at<T>(offset) = value; }
    void add<T : __BuiltinArithmeticType>(uint offset, T value) { __addWithin(*at<uint>(offset), offset, value); }
}

/// Shared memory has one type, so a value of another is cut from an element or joined from several.
struct __SharedMemory<E, let M : int> : __IMemory
{
    typealias Elements = E[M];
    typealias Pointer = Ptr<E[M], Access.ReadWrite, AddressSpace.GroupShared>;

    Pointer array;

    __init(const __ref E[M] data) { array = __addressOf<Pointer>(data); }

    Ref<E[M]> elements() { return *array; }

    T read<T>(uint offset)
    {
        let index = offset / uint(sizeof(E));
        if (sizeof(T) < sizeof(E)) return reinterpret<T[sizeof(E) / sizeof(T)]>(elements()[index])[offset % uint(sizeof(E)) / uint(sizeof(T))];
        else
        {
            E parts[sizeof(T) / sizeof(E)];
            [ForceUnroll] for (int i = 0; i < sizeof(T) / sizeof(E); i++) parts[i] = elements()[index + i];
            return reinterpret<T>(parts);
        }
    }

    void write<T>(uint offset, T value)
    {
        let index = offset / uint(sizeof(E));
        if (sizeof(T) < sizeof(E))
        {
            var parts = reinterpret<T[sizeof(E) / sizeof(T)]>(elements()[index]);
            parts[offset % uint(sizeof(E)) / uint(sizeof(T))] = value;
            elements()[index] = reinterpret<E>(parts);
        }
        else
        {
            let parts = reinterpret<E[sizeof(T) / sizeof(E)]>(value);
            [ForceUnroll] for (int i = 0; i < sizeof(T) / sizeof(E); i++) elements()[index + i] = parts[i];
        }
    }

    void add<T : __BuiltinArithmeticType>(uint offset, T value)
    {
        __requireSummable(E is uint || E is T);
        if (E is uint) __addWithin((*__addressOf<__SharedMemory<uint, M>.Pointer>(elements()))[offset / 4], offset, value);
        else if (E is T) __atomicAdd(value, elements()[offset / uint(sizeof(T))], 0);
    }
}

/// It is a function of its own so that it fails only where the sum is really made.
void __requireSummable(bool isSummable)
{
    static_assert(isSummable, "ordinary code can sum only into an array of `uint`, or of the sum's own type");
}
