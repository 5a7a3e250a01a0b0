// buffer 0: u32 0 1 0 1  0 0 1 1  0x01ff0203 0x02020202
// expect 1: u32 0 0 0 1  0 1 1 1  10 522
ByteAddressBuffer given;
RWByteAddressBuffer results;

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    bool4 first = given.Load4(0) != 0, second = given.Load4(16) != 0;
    results.Store4(0, uint4(and(first, second)));
    results.Store4(16, uint4(or(first, second)));
    results.Store(32, dot4add_i8packed(given.Load(32), given.Load(36), 0));
    results.Store(36, dot4add_u8packed(given.Load(32), given.Load(36), 0));
}
