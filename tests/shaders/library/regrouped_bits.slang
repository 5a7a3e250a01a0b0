// Bits that change their width.
// buffer 0: u32 0x44332211 0x88776655
// expect 1: u32 0x88776655 0x44332211 0x2211 0x8877 0x66554433
ByteAddressBuffer given;
RWStructuredBuffer<uint> results;

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    uint64_t wide = given.Load<uint64_t>(0);
    uint2 turned = bit_cast<uint2>(wide << 32 | wide >> 32);
    uint16_t4 quarters = bit_cast<uint16_t4>(wide);
    results[0] = turned.x;
    results[1] = turned.y;
    results[2] = quarters.x;
    results[3] = quarters.w;
    results[4] = bit_cast<uint>(quarters.yz);
}
