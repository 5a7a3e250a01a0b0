// Pointer arithmetic, comparison and access. `Ptr` itself is in `resources.slang`.

/// A pointer to memory that nothing writes while the shader runs.
typealias ImmutablePtr<T, let space : AddressSpace = AddressSpace.Device, L : IBufferDataLayout = DefaultDataLayout> =
    Ptr<T, Access.Immutable, space, L>;
/// A pointer to data that is laid out by the rule `L`.
typealias LayoutPtr<T, L : IBufferDataLayout = DefaultDataLayout> = Ptr<T, Access.ReadWrite, AddressSpace.Device, L>;

Ptr<T, a, s, L> operator- <T, let a : Access, let s : AddressSpace, L : IBufferDataLayout, I : __BuiltinIntegerType>(
    Ptr<T, a, s, L> pointer, I count)
{
    if (I is int) return pointer + -count;
    else return pointer + -int64_t(count);
}

bool operator== <T, let a : Access, let s : AddressSpace, L : IBufferDataLayout>(Ptr<T, a, s, L> left, Ptr<T, a, s, L> right)
{
    return uint64_t(left) == uint64_t(right);
}

bool operator!= <T, let a : Access, let s : AddressSpace, L : IBufferDataLayout>(Ptr<T, a, s, L> left, Ptr<T, a, s, L> right)
{
    return uint64_t(left) != uint64_t(right);
}

bool operator< <T, let a : Access, let s : AddressSpace, L : IBufferDataLayout>(Ptr<T, a, s, L> left, Ptr<T, a, s, L> right)
{
    return uint64_t(left) < uint64_t(right);
}

bool operator<= <T, let a : Access, let s : AddressSpace, L : IBufferDataLayout>(Ptr<T, a, s, L> left, Ptr<T, a, s, L> right)
{
    return uint64_t(left) <= uint64_t(right);
}

bool operator> <T, let a : Access, let s : AddressSpace, L : IBufferDataLayout>(Ptr<T, a, s, L> left, Ptr<T, a, s, L> right)
{
    return uint64_t(left) > uint64_t(right);
}

bool operator>= <T, let a : Access, let s : AddressSpace, L : IBufferDataLayout>(Ptr<T, a, s, L> left, Ptr<T, a, s, L> right)
{
    return uint64_t(left) >= uint64_t(right);
}

/// Reads through a pointer whose address is a multiple of `alignment`.
T loadAligned<let alignment : int, T>(Ptr<T> pointer) { return *pointer; }
/// Writes through a pointer whose address is a multiple of `alignment`.
void storeAligned<let alignment : int, T>(Ptr<T> pointer, T value) { *pointer = value; }

/// An older form of a pointer that is only read through.
struct ConstBufferPointer<T, let alignment : int = 16>
{
    Ptr<T> _ptr;

    __init(Ptr<T> pointer) { _ptr = pointer; }
    __init(uint64_t address) { _ptr = Ptr<T>(address); }
}

extension<T, let alignment : int> ConstBufferPointer<T, alignment>
{
    static This fromUInt(uint64_t address) { return This(address); }
    uint64_t toUInt() { return uint64_t(_ptr); }
    /// Whether it isn't null.
    bool isValid() { return toUInt() != 0; }
    T get() { return loadAligned<alignment>(_ptr); }
    __subscript(int index) -> T { get { return _ptr[index]; } }
}
