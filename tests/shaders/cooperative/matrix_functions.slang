// Functions and lambdas map and reduce a matrix. Each result has 64 elements, of which the first few are checked.
// expect 0: f32 3 4 5 6 7 8 9 10  13 14
// expect 1: f32 52 52 52 52 52 52 52 52  132
// expect 2: f32 6 8 10 12 14 16 18 20  27
// expect 3: f32 2656 2656
using namespace linalg;

typealias Sum = CoopMat<float, MemoryScope.Subgroup, 8, 8, CoopMatMatrixUse.MatrixAccumulator>;

RWStructuredBuffer<float> mapped;
RWStructuredBuffer<float> reduced;
RWStructuredBuffer<float> zipped;
RWStructuredBuffer<float> total;

static const int side = 8;

float plus(float a, float b) { return a + b; }

[shader("compute")] [numthreads(8, 1, 1)]
void main(uint3 group : SV_GroupID)
{
    let steps = float2(10, 1) + group.x;
    let counting = Sum(3).MapElement((uint row, uint column, float value) => value + row * steps.x + column * steps.y);
    counting.Store<CoopMatMatrixLayout.RowMajor>(mapped, 0, 8);
    counting.ReduceRow<8>(plus).Store<CoopMatMatrixLayout.RowMajor>(reduced, 0, 8);
    counting.ReduceRowAndColumn<side, side>(plus).Store<CoopMatMatrixLayout.RowMajor>(total, 0, side);
    makeTuple(counting, Sum(2)).MapElement((uint row, uint column, float a, float b) => a * b + row)
        .Store<CoopMatMatrixLayout.RowMajor>(zipped, 0, 8);
}
