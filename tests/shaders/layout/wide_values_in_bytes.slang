// buffer 1: u32 0 1 2 3 4 5 6
// expect 0: u32 1 2 9 7 3 4 5 6
RWByteAddressBuffer results;
ByteAddressBuffer given;

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    results.Store<uint64_t>(0, given.Load<uint64_t>(4));
    results.Store<uint64_t>(8, 0x700000009ull);
    results.Store<uint4>(16, given.Load<uint4>(12));
}
