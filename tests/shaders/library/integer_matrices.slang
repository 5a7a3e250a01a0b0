// buffer 1: i32 1
// expect 0: i32 14 32 9 12 15 22 28 49 64 12
RWStructuredBuffer<int> results;
StructuredBuffer<int> given;
StructuredBuffer<float3> points;

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    int2x3 wide = { given[0], 2, 3, 4, 5, 6 };
    int3x2 tall = { given[0], 2, 3, 4, 5, 6 };
    int2 column = mul(wide, int3(1, 2, 3));
    int3 row = mul(int2(1, 2), wide);
    int2x2 square = mul(wide, tall);
    int values[] = { column.x, column.y, row.x, row.y, row.z, square[0][0], square[0][1], square[1][0], square[1][1], sizeof(float3) };
    for (int i = 0; i < values.getCount(); i++) results[i] = values[i];
}
