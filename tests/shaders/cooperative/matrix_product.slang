// `counting` has 0 to 63 by rows, and is multiplied by twice the identity.
// expect 0: f32 1 3 5 7 9 11 13 15  17 19
// expect 1: i32 0 -2 -1 0 -2 -1 0 -2
using namespace linalg;

typealias Tile<T : ICoopElement, let role : CoopMatMatrixUse> = CoopMat<T, MemoryScope.Subgroup, 8, 8, role>;
typealias Sum = Tile<float, CoopMatMatrixUse.MatrixAccumulator>;
typealias Whole = Tile<int, CoopMatMatrixUse.MatrixAccumulator>;

RWStructuredBuffer<float> product;
RWByteAddressBuffer remainders;
groupshared half counting[64];
groupshared half doubling[64];

struct Running { Sum sums[2]; }

[shader("compute")] [numthreads(8, 1, 1)]
void main(uint index : SV_GroupIndex)
{
    for (uint column = 0; column < 8; column++)
    {
        counting[column * 8 + index] = half(index * 8 + column);
        doubling[index * 8 + column] = index == column ? 2.0h : 0.0h;
    }
    GroupMemoryBarrierWithGroupSync();
    let a = Tile<half, CoopMatMatrixUse.MatrixA>.Load<CoopMatMatrixLayout.ColumnMajor>(counting, 0, 8);
    let b = Tile<half, CoopMatMatrixUse.MatrixB>.Load<CoopMatMatrixLayout.RowMajor>(doubling, 0, 8);
    Running running = {};
    for (int turn = 0; turn < 4; turn++) running.sums[turn % 2] = coopMatMulAdd<float, false>(a, b, running.sums[turn % 2]);
    let result = running.sums[1] * 0.5 + Sum(1);
    result.Store<CoopMatMatrixLayout.RowMajor>(product, 0, 8);
    ((Whole(1) - Whole(result)) % Whole(3)).Store<CoopMatMatrixLayout.RowMajor>(remainders, 0, 8);
}
