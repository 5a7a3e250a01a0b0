// Each assignment is recorded beside the code, which is the same as without `-g`.
// args: -g
// after: settle_code debug_values
RWStructuredBuffer<float> cells;

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    float2 point = float2(cells[0], 1);
    if (point.x > 0) point.y = 2;
    cells[1] = length(point);
}
