// A plain layout that is transposed becomes its twin, and only `TrainingOptimal` goes to the instruction for outer products.
// device lacks: cooperativeVector
// once: OpCooperativeVectorMatrixMulNV
// once: OpCooperativeVectorMatrixMulAddNV .*RESULT_SIGNED
// once: OpConstant .* 1000491002
// once: OpConstantFalse
// once: OpCooperativeVectorOuterProductAccumulateNV
// once: OpCooperativeVectorReduceSumAccumulateNV
// once: OpAtomicCompareExchange
// once: OpCooperativeVectorLoadNV .* Aligned\|MakePointerVisible\|NonPrivatePointer
// once: OpCooperativeVectorStoreNV .* MakePointerAvailable
ByteAddressBuffer weights;
RWByteAddressBuffer sums;
groupshared uint4 staged[4];

typealias Type = CoopVecComponentType;
typealias Order = CoopVecMatrixLayout;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uniform half* start)
{
    let x = coopVecLoadCoherent<8>(start, 16, MemoryScope.Device);
    let y = coopVecMatMul<half, 4>(x, Type.FloatE4M3, (void*)start, Type.FloatE4M3, Order.RowMajor, true, 16);
    coopVecMatMulAddPacked<int, 4>(coopVecLoad<2, uint>(weights), Type.SignedInt8Packed, 8, weights, 64, Type.SignedInt8,
        weights, 128, Type.SignedInt32, Order.InferencingOptimal, true, 0).storeAny(staged, 16);
    coopVecOuterProductAccumulate(x, y, sums, 0, 0, Order.TrainingOptimal, Type.Float16);
    coopVecOuterProductAccumulate(x, y, sums, 256, 16, Order.RowMajor, Type.Float32);
    coopVecReduceSumAccumulate(y, (void*)start);
}
