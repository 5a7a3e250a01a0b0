// buffer 0: i32 4
// expect 0: i32 4 4 21 3
// once: OpLoopMerge
RWStructuredBuffer<int> results;

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    int sum = 0, cells = 0, turns = 0;
    [ForceUnroll] for (int i = 0; i < 8; i++)
    {
        if (i == 2) continue;
        if (i == results[0]) break;
        sum += i;
    }
    [ForceUnroll] for (int row = 6; row > 0; row -= 1)
        [ForceUnroll] for (int column = 0; column < row; ++column) cells++;
    // The body changes the counter, so this one stays a loop.
    [ForceUnroll] for (int i = 0; i < 6; i++) { i++; turns++; }
    results[1] = sum;
    results[2] = cells;
    results[3] = turns;
}
