// Structured and byte-address buffers.

extension<T, L : IBufferDataLayout> StructuredBuffer<T, L> : IArray<T>
{
    T Load<I : __BuiltinIntegerType>(I index) { return this[index]; }
    int getCount() { return int(__arrayLength(__elements)); }
    void GetDimensions(out uint count, out uint stride) { count = __arrayLength(__elements); stride = __stride(this); }
}

extension<T, L : IBufferDataLayout> RWStructuredBuffer<T, L> : IRWArray<T>
{
    T Load<I : __BuiltinIntegerType>(I index) { return this[index]; }
    int getCount() { return int(__arrayLength(__elements)); }
    void GetDimensions(out uint count, out uint stride) { count = __arrayLength(__elements); stride = __stride(this); }
}

extension<T, L : IBufferDataLayout> RasterizerOrderedStructuredBuffer<T, L> : IRWArray<T>
{
    int getCount() { return __target.getCount(); }
}

struct AppendStructuredBuffer<T, L : IBufferDataLayout = DefaultDataLayout>
{
    RWStructuredBuffer<T, L> elements;
    RWStructuredBuffer<int> counter;
}

extension<T, L : IBufferDataLayout> AppendStructuredBuffer<T, L>
{
    void GetDimensions(out uint count, out uint stride) { elements.GetDimensions(count, stride); }
    void Append(T value) { elements[__atomic_increment(counter[0])] = value; }
}

struct ConsumeStructuredBuffer<T, L : IBufferDataLayout = DefaultDataLayout>
{
    RWStructuredBuffer<T, L> elements;
    RWStructuredBuffer<int> counter;
}

extension<T, L : IBufferDataLayout> ConsumeStructuredBuffer<T, L>
{
    void GetDimensions(out uint count, out uint stride) { elements.GetDimensions(count, stride); }

    /// Takes the last element, or gives zeros if there is none.
    T Consume()
    {
        let index = __atomic_decrement(counter[0]) - 1;
        if (index < 0) return reinterpret<T>(0);
        return elements[index];
    }
}

extension ByteAddressBuffer
{
    /// The size in bytes.
    void GetDimensions(out uint size) { size = __arrayLength(__elements) * 4; }

    uint Load(int offset) { return __loadBytes<uint>(this, uint(offset), 0); }
    T Load<T>(uint offset) { return __loadBytes<T>(this, offset, 0); }
    T LoadByteOffset<T>(int offset) { return __loadBytes<T>(this, uint(offset), 0); }
    uint2 Load2(uint offset) { return __loadBytes<uint2>(this, offset, 0); }
    uint3 Load3(uint offset) { return __loadBytes<uint3>(this, offset, 0); }
    uint4 Load4(uint offset) { return __loadBytes<uint4>(this, offset, 0); }

    /// Promises that `offset` is a multiple of `alignment`, or else of the value's size.
    T LoadAligned<T>(uint offset, constexpr uint alignment) { return __loadBytes<T>(this, offset, __promised<T>(alignment)); }
    T LoadAligned<T>(uint offset) { return __loadBytes<T>(this, offset, uint(sizeof(T))); }
    uint2 Load2Aligned(uint offset, constexpr uint alignment = 8) { return __loadBytes<uint2>(this, offset, alignment); }
    uint3 Load3Aligned(uint offset, constexpr uint alignment = 12) { return __loadBytes<uint3>(this, offset, alignment); }
    uint4 Load4Aligned(uint offset, constexpr uint alignment = 16) { return __loadBytes<uint4>(this, offset, alignment); }
}

extension RWByteAddressBuffer
{
    /// The size in bytes.
    void GetDimensions(out uint size) { size = __arrayLength(__elements) * 4; }

    uint Load(int offset) { return __loadBytes<uint>(this, uint(offset), 0); }
    T Load<T>(uint offset) { return __loadBytes<T>(this, offset, 0); }
    T LoadByteOffset<T>(int offset) { return __loadBytes<T>(this, uint(offset), 0); }
    uint2 Load2(uint offset) { return __loadBytes<uint2>(this, offset, 0); }
    uint3 Load3(uint offset) { return __loadBytes<uint3>(this, offset, 0); }
    uint4 Load4(uint offset) { return __loadBytes<uint4>(this, offset, 0); }

    /// Promises that `offset` is a multiple of `alignment`, or else of the value's size.
    T LoadAligned<T>(uint offset, constexpr uint alignment) { return __loadBytes<T>(this, offset, __promised<T>(alignment)); }
    T LoadAligned<T>(uint offset) { return __loadBytes<T>(this, offset, uint(sizeof(T))); }
    uint2 Load2Aligned(uint offset, constexpr uint alignment = 8) { return __loadBytes<uint2>(this, offset, alignment); }
    uint3 Load3Aligned(uint offset, constexpr uint alignment = 12) { return __loadBytes<uint3>(this, offset, alignment); }
    uint4 Load4Aligned(uint offset, constexpr uint alignment = 16) { return __loadBytes<uint4>(this, offset, alignment); }

    void Store(uint offset, uint value) { __storeBytes(this, offset, 0, value); }
    void Store<T>(uint offset, T value) { __storeBytes(this, offset, 0, value); }
    void Store<T>(uint offset, T value, constexpr uint alignment) { __storeBytes(this, offset, __promised<T>(alignment), value); }
    void StoreByteOffset<T>(int offset, T value) { __storeBytes(this, uint(offset), 0, value); }
    void StoreAligned<T>(uint offset, T value) { __storeBytes(this, offset, uint(sizeof(T)), value); }
    void Store2(uint offset, uint2 value, constexpr uint alignment = 0) { __storeBytes(this, offset, alignment, value); }
    void Store2Aligned(uint offset, uint2 value) { __storeBytes(this, offset, 8, value); }
    void Store3(uint offset, uint3 value, constexpr uint alignment = 0) { __storeBytes(this, offset, alignment, value); }
    void Store3Aligned(uint offset, uint3 value) { __storeBytes(this, offset, 12, value); }
    void Store4(uint offset, uint4 value, constexpr uint alignment = 0) { __storeBytes(this, offset, alignment, value); }
    void Store4Aligned(uint offset, uint4 value) { __storeBytes(this, offset, 16, value); }
}

[ForceInline] uint __promised<T>(constexpr uint alignment)
{
    static_assert((alignment & (alignment - 1)) == 0, "an alignment must be a power of two");
    static_assert(alignment == 0 || alignment >= alignof(T), "this alignment is less than that of the value's scalars");
    return alignment;
}
