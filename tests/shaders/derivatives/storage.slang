// args: -report-checkpoint-intermediates
// Only what a turn hands to the next is stored, and only if the derivative needs it.
// buffer 0: f32 2 100
// expect 0: f32 2 100 32 4950 4 1
RWStructuredBuffer<float> cells;

[Differentiable] float power(float x) //~ warning stores 16 bytes
{
    float y = 1;
    for (int turn = 0; turn < 4; turn++) y *= x;
    return y;
}

// Nothing is stored, so the loop may run past its bound.
[Differentiable] float sum(float x, int count) //~ warning stores 0 bytes
{
    float total = 0;
    [MaxIters(4)] for (int turn = 0; turn < count; turn++) total += x * turn;
    return total;
}

[Differentiable] float overrun(float x, int count) //~ warning stores 8 bytes
{
    float y = 1;
    [MaxIters(2)] for (int turn = 0; turn < count; turn++) y = frac(y * x);
    return y;
}

// The arm that isn't taken would divide by zero.
[Differentiable] float guarded(float x, float by) { return by != 0 ? x / by : x * x; } //~ warning stores

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    var x = diffPair(cells[0]);
    bwd_diff(power)(x, 1);
    cells[2] = x.d;
    bwd_diff(sum)(x, int(cells[1]), 1);
    cells[3] = x.d;
    var zero = diffPair(cells[6]);
    bwd_diff(guarded)(x, zero, 1);
    cells[4] = x.d;
    bwd_diff(overrun)(x, int(cells[1]), 1);
    cells[5] = isnan(x.d) ? 0 : 1;
}
