using namespace linalg;

RWStructuredBuffer<float> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    CoopVec<float, 0> none; //~ error needs from 1 to 4096 components
    CoopMat<float, MemoryScope.Device, 8, 8, CoopMatMatrixUse.MatrixA> wide; //~ error only be shared by a subgroup or a workgroup
    TensorLayout<6> deep; //~ error needs from 1 to 5 dimensions
    TensorView<2, false, 1, 1> twice; //~ error each once and in any order
    let few = CoopVec<float, 3>(1, 2); //~ error one for each component
    let cut = TensorLayout<2>().Slice(0, 8); //~ error an offset and a span for each dimension
    let turned = CoopMat<float, MemoryScope.Subgroup, 8, 8, CoopMatMatrixUse.MatrixA>(1).Transpose(); //~ error only an accumulator
    let bias = results[0];
    CoopMat<float, MemoryScope.Subgroup, 8, 8, CoopMatMatrixUse.MatrixAccumulator> sum;
    sum.ReduceRow<8>((float a, float b) => a + b + bias); //~ error can't capture anything
}
