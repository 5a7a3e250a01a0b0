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

// A scope of -1 stands for none.
[__builtin("marked_access")] T __markedLoad<T, P>(P pointer, int alignment, int scope);
[__builtin("marked_access")] void __markedStore<T, P>(P pointer, int alignment, int scope, T value);

/// Reads through a pointer whose address is a multiple of `alignment`.
T loadAligned<let alignment : int, T>(Ptr<T> pointer) { return __markedLoad<T>(pointer, alignment, -1); }
/// Writes through a pointer whose address is a multiple of `alignment`.
void storeAligned<let alignment : int, T>(Ptr<T> pointer, T value) { __markedStore(pointer, alignment, -1, value); }

/// A set of invocations. The values are SPIR-V's.
enum MemoryScope { CrossDevice, Device, Workgroup, Subgroup, Invocation, QueueFamily }

void __checkCoherence<let scope : MemoryScope>()
{
    static_assert(scope != MemoryScope.CrossDevice, "Vulkan has no scope wider than the device");
    __target_switch
    {
    case vk_mem_model: return;
    default: static_assert(false, "a coherent access through a pointer needs `-capability vk_mem_model`");
    }
}

/// Like `loadAligned`, and sees what the invocations in `scope` have stored coherently.
T loadCoherent<let alignment : int, let scope : MemoryScope, T, let a : Access, let s : AddressSpace, L : IBufferDataLayout>(
    Ptr<T, a, s, L> pointer)
{
    __checkCoherence<scope>();
    return __markedLoad<T>(pointer, alignment, int(scope));
}

/// Like `storeAligned`, and makes the value available to the invocations in `scope`.
void storeCoherent<let alignment : int, let scope : MemoryScope, T, let s : AddressSpace, L : IBufferDataLayout>(
    Ptr<T, Access.ReadWrite, s, L> pointer, T value)
{
    __checkCoherence<scope>();
    __markedStore(pointer, alignment, int(scope), value);
}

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

namespace vk
{
    /// DXC's form of a pointer. Its address is a multiple of `alignment`, unless that is 0.
    struct BufferPointer<T, let alignment : int = 0>
    {
        Ptr<T> _ptr;

        __init(Ptr<T> pointer) { _ptr = pointer; }
        __init(uint64_t address) { _ptr = Ptr<T>(address); }
        Ref<T> Get() { return *_ptr; }
    }

    BufferPointer<U, alignment> static_pointer_cast<U, let alignment : int = 0, T, let from : int>(BufferPointer<T, from> pointer)
    {
        return BufferPointer<U, alignment>(uint64_t(pointer._ptr));
    }

    BufferPointer<U, alignment> reinterpret_pointer_cast<U, let alignment : int = 0, T, let from : int>(BufferPointer<T, from> pointer)
    {
        return BufferPointer<U, alignment>(uint64_t(pointer._ptr));
    }
}

extension uint64_t { __init<T, let alignment : int>(vk::BufferPointer<T, alignment> pointer) { this = uint64_t(pointer._ptr); } }
