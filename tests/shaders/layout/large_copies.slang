// buffer 1: i32 1 2 3
// expect 2: i32 1 2 3 0 7
struct Row { int cells[200]; int2 last; }
[vk::binding(1)] StructuredBuffer<Row> given;
[vk::binding(2)] RWStructuredBuffer<Row> results;

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    Row row = given[0];
    row.cells[row.cells[2] + 1] = 7;
    results[0] = row;
}
