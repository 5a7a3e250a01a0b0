// x³y at (2, 5): the second derivative in x is 60, and the mixed one 12.
// buffer 0: f32 2 5
// expect 0: f32 2 5 60 60 12
RWStructuredBuffer<float> cells;

[Differentiable] float surface(float x, float y) { return pow(x, 2) * x * y; }
[Differentiable] float slope(float x, float y) { return fwd_diff(surface)(diffPair(x, 1), diffPair(y, 0)).d; }

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    let twice = diffPair(diffPair(cells[0], 1), diffPair(1.0, 0));
    cells[2] = round(fwd_diff(fwd_diff(surface))(twice, diffPair(diffPair(cells[1]))).d.d);
    var x = diffPair(cells[0]), y = diffPair(cells[1]);
    bwd_diff(slope)(x, y, 1);
    cells[3] = round(x.d);
    cells[4] = round(y.d);
}
