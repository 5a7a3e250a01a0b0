// Four invocations add to the same sums.
// args: -emulate-cooperative-vectors
// expect 0: f32 10 20 30 0  4 8 12 0  10 4 0 0  20 8 0 0  30 12 0 0  10 4
// expect 1: u32 0x44004900 0 0 0  0x4d004900 0x4f80 0x48004400 0x4a00  0x44004900
RWStructuredBuffer<float> floats;
RWByteAddressBuffer halves;
groupshared uint words[4];

[shader("compute")] [numthreads(4, 1, 1)]
void main(uint index : SV_GroupIndex)
{
    let a = CoopVec<float, 2>(index + 1, 1);
    let b = CoopVec<float, 3>(1, 2, 3);
    coopVecOuterProductAccumulate(a, b, floats, 0, 16, CoopVecMatrixLayout.RowMajor, CoopVecComponentType.Float32);
    coopVecOuterProductAccumulate(a, b, floats, 32, 16, CoopVecMatrixLayout.ColumnMajor, CoopVecComponentType.Float32);
    coopVecReduceSumAccumulate(a, floats, 80);
    coopVecReduceSumAccumulate(CoopVec<half, 2>(a), halves, 0);
    coopVecOuterProductAccumulate(a, b, halves, 16, 8, CoopVecMatrixLayout.RowMajor, CoopVecComponentType.Float16);

    words[index] = 0;
    GroupMemoryBarrierWithGroupSync();
    coopVecReduceSumAccumulate(CoopVec<half, 2>(a), words, 0);
    GroupMemoryBarrierWithGroupSync();
    halves.Store(32, words[0]);
}
