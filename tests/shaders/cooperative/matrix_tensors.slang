// device lacks: cooperativeMatrixTensorAddressing
// once: OpTypeTensorLayoutNV
// once: OpTypeTensorViewNV
// has: OpCapability CooperativeMatrixBlockLoadsNV
// once: OpCooperativeMatrixLoadTensorNV .* Aligned 2 .*TENSOR_VIEW \| DECODE_FUNC
// twice: OpCooperativeMatrixStoreTensorNV
// once: OpCooperativeMatrixTransposeNV
// once: OpCooperativeMatrixConvertNV
using namespace linalg;

typealias Sum = CoopMat<half, MemoryScope.Workgroup, 16, 16, CoopMatMatrixUse.MatrixAccumulator>;

RWByteAddressBuffer bytes;
RWStructuredBuffer<half> halves;

half decode(uint* block, uint blockAt[2], uint within[2]) { return half(*block >> 4 * within[1] & 15); }

[shader("compute")] [numthreads(32, 1, 1)]
void main(uniform half* start, uniform uint turns)
{
    TensorLayout<2, CoopMatClampMode.Constant> whole;
    TensorView<2, false, 1, 0> flipped;
    var slice = whole.BlockSize(1, 8).Dimension(64, 64).Stride(64, 1).ClampValue(0);
    for (uint i = 0; i < turns; i++) slice = slice.Slice(1, 16, i, 16);
    var sum = Sum.Load(bytes, 0, slice, flipped.Clip(0, 8, 0, 8)) + Sum.Load<uint>(halves, 8, slice, decode);
    sum = Sum.Load<uint>(start, sum, slice, flipped, decode);
    sum.Transpose().Store(halves, 0, slice);
    sum.convertUse<CoopMatMatrixUse.MatrixA>().Store(start, slice, flipped);
}
