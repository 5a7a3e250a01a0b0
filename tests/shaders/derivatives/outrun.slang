// The loop is sure to break its promise.
RWStructuredBuffer<float> cells;
[Differentiable] float curve(float x)
{
    [MaxIters(4)] for (int turn = 0; turn < 5; turn++) x *= x; //~ error more turns than
    return x;
}

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    var x = diffPair(cells[0]);
    bwd_diff(curve)(x, 1);
    cells[1] = x.d;
}
