// args: -profile spirv_1_5 -matrix-layout-column-major
// In a buffer such a matrix is a vector, so even a large copy can't be an `OpCopyLogical`.
// buffer 0: f32 1 2 3 4
// expect 1: f32 2 3
struct Table { float2x1 columns[40]; }
StructuredBuffer<Table> tables;
RWStructuredBuffer<float> results;

[noinline] float at(Table table, uint column, uint row) { return table.columns[column][row][0]; }

[shader("compute")]
[numthreads(1, 1, 1)]
void main()
{
    results[0] = at(tables[0], 0, 1);
    results[1] = at(tables[0], 1, 0);
}
