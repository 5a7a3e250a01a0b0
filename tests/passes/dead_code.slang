// Branches whose results nothing uses go, with the conditions that only they need.
// after: inline_needed split_uniforms
RWStructuredBuffer<int> cells;

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    int unused = 0;
    if (cells[0] > 0) unused = cells[1];
    if (unused > 0) unused = cells[2];
    cells[3] = 2 * 3;
}
