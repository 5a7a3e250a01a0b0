// A lambda is differentiable without being marked, and its loop still needs a bound.
RWStructuredBuffer<float> cells;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    let grow = (float y) => { while (y < 9) y *= y; return y; }; //~ error has no known bound
    var x = diffPair(cells[0]);
    bwd_diff(grow)(x, 1);
    cells[1] = x.d;
}
