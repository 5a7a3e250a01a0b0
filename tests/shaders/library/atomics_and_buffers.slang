// has: OpAtomicFAddEXT
// has: OpAtomicUMax
// has: OpAtomicCompareExchange
RWStructuredBuffer<Atomic<int>> counters; RWStructuredBuffer<Atomic<float>> sums; RWStructuredBuffer<uint> words;
RWByteAddressBuffer bytes; ByteAddressBuffer source;
AppendStructuredBuffer<float2> produced; ConsumeStructuredBuffer<float2> consumed;
groupshared Atomic<uint> flags;
int first<A : IArray<uint>>(A array) { return array[0] + array.getCount(); }

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    flags.store(1, MemoryOrder.Release);
    GroupMemoryBarrierWithGroupSync();
    counters[0].add(flags.load(MemoryOrder.Acquire), MemoryOrder.AcquireRelease);
    counters[1].compareExchange(0, counters[0].increment());
    counters[2] += 3;
    counters[2]++;
    flags.reduceOr(4);
    sums[0].add(1.5);
    sums[0].max(2);
    uint original;
    InterlockedCompareExchange(words[0], 0, 7, original);
    InterlockedXor(words[1], original);
    __atomic_sub(words[2], first(words));
    AllMemoryBarrier();
    bytes.Store3(0, source.Load3(4));
    bytes.Store(16, source.Load<float2>(8));
    bytes.Store(32, source.LoadAligned<float4>(16));
    bytes.InterlockedMin(4, source.Load(0), original);
    bytes.InterlockedAddF32(16, 1);
    bytes.InterlockedMaxU64(24, 5);
    half before;
    bytes.InterlockedAddF16Emulated(2, 1.0h, before);
    produced.Append(consumed.Consume());
}
