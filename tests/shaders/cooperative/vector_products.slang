// Each layout and kind of weight, on the matrix {1 2 3; 4 5 6}.
// args: -emulate-cooperative-vectors
// buffer 0: f32 1 2 3 0  4 5 6 0  100 200 0 0
// buffer 1: u32 0x40003c00 0x4200 0x45004400 0x4600  0x00fd0201 0x0006fb04 1000 2000  0x00444038 0x004c4a48 0x0042403c 0x00464544
// expect 2: f32 321 654 0 0  421 854 0 0  41 52 63 0  41 52 63 0  321 654 0 0  309 630 0 0  333 678 0 0  322 655 0 0
// expect 3: i32 -279 554 0 0  1012 1968 0 0  -1 -125 0 0
StructuredBuffer<float> floats;
ByteAddressBuffer bytes;
RWStructuredBuffer<float> results;
RWStructuredBuffer<int> integers;

typealias Type = CoopVecComponentType;
typealias Order = CoopVecMatrixLayout;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    let x = CoopVec<float, 3>(1, 10, 100);
    let y = CoopVec<float, 2>(1, 10);
    coopVecMatMul<float, 2>(x, Type.Float32, floats, 0, Type.Float32, Order.RowMajor, false, 16).store(results, 0);
    coopVecMatMulAdd<float, 2>(x, Type.Float32, floats, 0, Type.Float32, floats, 32, Type.Float32, Order.RowMajor, false, 16)
        .store(results, 16);
    coopVecMatMul<float, 3>(y, Type.Float32, floats, 0, Type.Float32, Order.ColumnMajor, false, 16).store(results, 32);
    coopVecMatMul<float, 3>(y, Type.Float32, floats, 0, Type.Float32, Order.RowMajor, true, 16).store(results, 48);
    let halves = coopVecMatMul<half, 2>(CoopVec<half, 3>(x), Type.Float16, bytes, 0, Type.Float16, Order.RowMajor, false, 8);
    CoopVec<float, 2>(halves).store(results, 64);
    // The nearest to 100 is 96 with three bits of fraction, and the nearest to 103 is 104.
    coopVecMatMul<float, 2>(x, Type.FloatE4M3, bytes, 32, Type.FloatE4M3, Order.RowMajor, false, 4).store(results, 80);
    coopVecMatMul<float, 2>(CoopVec<float, 3>(1, 10, 103), Type.FloatE4M3, bytes, 40, Type.FloatE5M2, Order.RowMajor, false, 4)
        .store(results, 96);
    var sums = CoopVec<float, 2>(1);
    sums.matMulAccum(x, Type.Float16, bytes, 0, Type.Float16, Order.RowMajor, false, 8);
    sums.store(results, 112);

    // The bytes are {1 2 -3; 4 -5 6}.
    coopVecMatMul<int, 2>(x, Type.SignedInt8, bytes, 16, Type.SignedInt8, Order.RowMajor, false, 4).store(integers, 0);
    coopVecMatMulAddPacked<int, 2>(CoopVec<uint, 1>(0x00fd02ffu), Type.SignedInt8Packed, 3, bytes, 16, Type.SignedInt8,
        bytes, 24, Type.SignedInt32, Order.RowMajor, false, 4).store(integers, 16);
    // An input saturates.
    coopVecMatMul<int, 2>(CoopVec<int, 3>(0, 500, 85), Type.SignedInt8, bytes, 16, Type.SignedInt8, Order.RowMajor, false, 4)
        .store(integers, 32);
}
