// Loads and stores of cooperative vectors. An offset is in bytes, and must be a multiple of 16.

// A scope of -1 stands for none.
[__spirv("OpCooperativeVectorLoadNV $0 $1 $0:$2")] V __vectorLoad<V, A>(__ref A array, int offset, int scope);
[__spirv("OpCooperativeVectorStoreNV $0 $1 $3 $0:$2")] void __vectorStore<V, A>(__ref A array, int offset, int scope, V values);

extension<T : __BuiltinArithmeticType, let N : int> CoopVec<T, N>
{
    static This __load<Memory : __IMemory>(Memory memory, int offset)
    {
        if (__emulatesVectors())
        {
            This values;
            [ForceUnroll] for (int i = 0; i < N; i++) values[i] = memory.read<T>(offset + i * sizeof(T));
            return values;
        }
        else return __vectorLoad<This>(memory.elements(), offset, -1);
    }

    void __store<Memory : __IMemory>(Memory memory, int offset)
    {
        if (__emulatesVectors())
        {
            [ForceUnroll] for (int i = 0; i < N; i++) memory.write(offset + i * sizeof(T), this[i]);
        }
        else __vectorStore(memory.elements(), offset, -1, this);
    }

    static This load(ByteAddressBuffer buffer, int offset = 0)
    {
        return __load(__BufferMemory<ByteAddressBuffer, T>(buffer), offset);
    }

    static This load(RWByteAddressBuffer buffer, int offset = 0)
    {
        return __load(__BufferMemory<RWByteAddressBuffer, T>(buffer), offset);
    }

    static This load<L : IBufferDataLayout>(StructuredBuffer<T, L> buffer, int offset = 0)
    {
        return __load(__BufferMemory<StructuredBuffer<T, L>, T, L>(buffer), offset);
    }

    static This load<L : IBufferDataLayout>(RWStructuredBuffer<T, L> buffer, int offset = 0)
    {
        return __load(__BufferMemory<RWStructuredBuffer<T, L>, T, L>(buffer), offset);
    }

    static This load(Ptr<T> pointer, int offset = 0) { return __load(__DeviceMemory<T>(pointer), offset); }
    static This load<let M : int>(const __ref T[M] data, int offset = 0) { return __load(__SharedMemory<T, M>(data), offset); }

    /// Reads the bytes of a `groupshared` array of another type.
    static This loadAny<U : __BuiltinArithmeticType, let M : int>(const __ref U[M] data, int offset = 0)
    {
        return __load(__SharedMemory<U, M>(data), offset);
    }

    static This loadAny<U : __BuiltinArithmeticType, let M : int, let L : int>(const __ref vector<U, L>[M] data, int offset = 0)
    {
        return __load(__SharedMemory<vector<U, L>, M>(data), offset);
    }

    void store(RWByteAddressBuffer buffer, int offset = 0)
    {
        __store(__BufferMemory<RWByteAddressBuffer, T>(buffer), offset);
    }

    void store<L : IBufferDataLayout>(RWStructuredBuffer<T, L> buffer, int offset = 0)
    {
        __store(__BufferMemory<RWStructuredBuffer<T, L>, T, L>(buffer), offset);
    }

    void store(Ptr<T> pointer, int offset = 0) { __store(__DeviceMemory<T>(pointer), offset); }
    void store<let M : int>(__ref T[M] data, int offset = 0) { __store(__SharedMemory<T, M>(data), offset); }
    void storeAny<U, let M : int>(__ref U[M] data, int offset = 0) { __store(__SharedMemory<U, M>(data), offset); }

    void storeAny<U, let M : int, let L : int>(__ref vector<U, L>[M] data, int offset = 0)
    {
        __store(__SharedMemory<vector<U, L>, M>(data), offset);
    }

    /// Sees what the invocations in `scope` have stored coherently.
    static This loadCoherent(Ptr<T> pointer, int offset = 0, constexpr MemoryScope scope = MemoryScope.Device)
    {
        let memory = __DeviceMemory<T>(pointer);
        if (__emulatesVectors())
        {
            This values;
            [ForceUnroll] for (int i = 0; i < N; i++) values[i] = __coherentLoad(memory.at<T>(offset) + i, scope);
            return values;
        }
        else return __vectorLoad<This>(memory.elements(), offset, int(scope));
    }

    /// Makes the values available to the invocations in `scope`.
    void storeCoherent(Ptr<T> pointer, int offset = 0, constexpr MemoryScope scope = MemoryScope.Device)
    {
        let memory = __DeviceMemory<T>(pointer);
        if (__emulatesVectors())
        {
            [ForceUnroll] for (int i = 0; i < N; i++) __coherentStore(memory.at<T>(offset) + i, scope, this[i]);
        }
        else __vectorStore(memory.elements(), offset, int(scope), this);
    }
}

// The device's scope includes every other.

T __coherentLoad<T>(Ptr<T> pointer, MemoryScope scope)
{
    static_assert(scope != MemoryScope.CrossDevice, "Vulkan has no scope wider than the device");
    return __markedLoad<T>(pointer, sizeof(T), int(MemoryScope.Device));
}

void __coherentStore<T>(Ptr<T> pointer, MemoryScope scope, T value)
{
    static_assert(scope != MemoryScope.CrossDevice, "Vulkan has no scope wider than the device");
    __markedStore(pointer, sizeof(T), int(MemoryScope.Device), value);
}

CoopVec<T, N> coopVecLoad<let N : int, T : __BuiltinArithmeticType>(ByteAddressBuffer source, int offset = 0)
{
    return CoopVec<T, N>.load(source, offset);
}

CoopVec<T, N> coopVecLoad<let N : int, T : __BuiltinArithmeticType>(RWByteAddressBuffer source, int offset = 0)
{
    return CoopVec<T, N>.load(source, offset);
}

CoopVec<T, N> coopVecLoad<let N : int, T : __BuiltinArithmeticType, L : IBufferDataLayout>(StructuredBuffer<T, L> source, int offset = 0)
{
    return CoopVec<T, N>.load(source, offset);
}

CoopVec<T, N> coopVecLoad<let N : int, T : __BuiltinArithmeticType, L : IBufferDataLayout>(RWStructuredBuffer<T, L> source, int offset = 0)
{
    return CoopVec<T, N>.load(source, offset);
}

CoopVec<T, N> coopVecLoad<let N : int, T : __BuiltinArithmeticType>(Ptr<T> source, int offset = 0)
{
    return CoopVec<T, N>.load(source, offset);
}

CoopVec<T, N> coopVecLoadGroupshared<let N : int, T : __BuiltinArithmeticType, let M : int>(const __ref T[M] data, int offset = 0)
{
    return CoopVec<T, N>.load(data, offset);
}

CoopVec<T, N> coopVecLoadCoherent<let N : int, T : __BuiltinArithmeticType>(Ptr<T> pointer, int offset = 0,
    constexpr MemoryScope scope = MemoryScope.Device)
{
    return CoopVec<T, N>.loadCoherent(pointer, offset, scope);
}
