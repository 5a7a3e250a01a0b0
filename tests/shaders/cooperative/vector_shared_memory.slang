// A vector's bytes go through arrays of other types.
// args: -emulate-cooperative-vectors
// expect 0: u32 0x20001 0x40003 7 8  1 2 3 4  0x3f800000 0x40000000
RWStructuredBuffer<uint> results;
groupshared uint4 wide[2];
groupshared uint16_t narrow[8];
groupshared float same[8];

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    wide[1] = uint4(5, 6, 7, 8);
    CoopVec<uint16_t, 4>(1, 2, 3, 4).storeAny(wide, 16);
    let words = CoopVec<uint, 4>.loadAny(wide, 16);
    words.store(results);
    words.storeAny(narrow);
    CoopVec<uint, 4>(coopVecLoadGroupshared<4>(narrow)).store(results, 16);
    CoopVec<float, 2>(1, 2).store(same, 16);
    CoopVec<uint, 2>.loadAny(same, 16).store(results, 32);
}
