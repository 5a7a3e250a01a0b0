// The size comes from the host, and the array from the caller.
// has: OpSpecConstant
// expect 0: f32 0 2 4 6 8 10 12 14 16
using namespace linalg;

[SpecializationConstant] const int side = 8;
typealias Sum = CoopMat<float, MemoryScope.Subgroup, side, side, CoopMatMatrixUse.MatrixAccumulator>;

RWStructuredBuffer<float> results;
groupshared float counting[64];

Sum fetch(__constref groupshared float cells[64]) { return Sum.Load<CoopMatMatrixLayout.RowMajor>(cells, 0, side); }

[shader("compute")] [numthreads(8, 1, 1)]
void main(uint index : SV_GroupIndex)
{
    for (uint i = index; i < 64; i += 8) counting[i] = i;
    GroupMemoryBarrierWithGroupSync();
    (2 * fetch(counting)).Store<CoopMatMatrixLayout.RowMajor>(results, 0, Sum.GetColumnCount());
}
