// buffer 0: u32 10 10 10 10 12 12 12 5 5 0 0 0
// expect 0: u32 13 7 4 20 8 15 9 6 5 10 12 5
// buffer 1: u32 1 2 3 4 0 0 0 0
// expect 1: u32 1 2 3 4 3 4 4128 1073741824
// buffer 2: i32 0 -4 0
// expect 2: i32 6 -9 -4
RWStructuredBuffer<uint> words;
RWByteAddressBuffer bytes;
RWStructuredBuffer<Atomic<int>> counters;

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    InterlockedAdd(words[0], 3, words[9]);
    __atomic_sub(words[1], 3);
    InterlockedMin(words[2], 4);
    InterlockedMax(words[3], 20);
    InterlockedAnd(words[4], 9);
    InterlockedOr(words[5], 3);
    InterlockedXor(words[6], 5);
    InterlockedCompareStore(words[7], 5, 6);
    InterlockedCompareExchange(words[8], 4, 6, words[11]);
    words[10] = words.getCount() - 1024; // The runner pads each buffer with 1,024 words.

    uint size;
    bytes.GetDimensions(size);
    bytes.Store2(16, bytes.Load2(8));
    bytes.InterlockedExchange(24, size);
    bytes.Store(28, 2.0);

    counters[0] += 5;
    counters[0]++;
    counters[2].store(counters[1].min(-9));
}
