// An operator for any type that conforms leaves numbers their own, which its member is written with.
// buffer 0: f32 3
// expect 0: f32 3 6 2
RWStructuredBuffer<float> cells;

interface ISummable : IDifferentiable { [Differentiable] static This plus(This a, This b); }
extension float : ISummable { [Differentiable] static float plus(float a, float b) { return a + b; } }
[Differentiable] T operator+ <T : ISummable>(T a, T b) { return T.plus(a, b); }
[Differentiable] T twice<T : ISummable>(T x) { return x + x; }

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    let pair = fwd_diff(twice)(diffPair(cells[0], 1));
    cells[1] = pair.p;
    cells[2] = pair.d;
}
