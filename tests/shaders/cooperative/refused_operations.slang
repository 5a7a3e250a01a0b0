// args: -emulate-cooperative-vectors
using namespace linalg;

typealias Tile<let role : CoopMatMatrixUse> = CoopMat<float, MemoryScope.Subgroup, 8, 8, role>;
typealias Type = CoopVecComponentType;
typealias Order = CoopVecMatrixLayout;

RWStructuredBuffer<float> floats;
RWStructuredBuffer<vector<BFloat16, 2>> pairs;

[shader("compute")] [numthreads(8, 1, 1)]
void main()
{
    let x = CoopVec<float, 2>.load(floats);
    coopVecMatMul<float, 2>(x, Type.Float32, floats, 0, Type.Float32, Order.TrainingOptimal, false, 0).store(floats); //~ error only a driver knows
    coopVecMatMul<int, 2>(x, Type.Float32, floats, 0, Type.SignedInt8, Order.RowMajor, false, 4); //~ error a result of integers needs
    coopVecMatMul<float, 2>(CoopVec<uint, 1>(1), Type.SignedInt8Packed, floats, 0, Type.Float32, Order.RowMajor, false, 8); //~ error whose name ends in `Packed`
    coopVecMatMulPacked<float, 2>(x, Type.Float32, 5, floats, 0, Type.Float32, Order.RowMajor, false, 8); //~ error not that of the input
    pairs[0] = pairs[1] + pairs[2]; //~ error a `BFloat16` has no arithmetic

    float own[64] = {};
    let a = Tile<CoopMatMatrixUse.MatrixA>.Load<CoopMatMatrixLayout.RowMajor>(floats, 0, 8);
    a.Store<CoopMatMatrixLayout.RowMajor>(own, 0, 8); //~ error needs a storage buffer, a pointer or `groupshared` memory
    Tile<CoopMatMatrixUse.MatrixB>(a).Store<CoopMatMatrixLayout.RowMajor>(floats, 0, 8); //~ error only an accumulator can be converted
}
