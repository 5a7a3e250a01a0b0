// `This` has a derivative only in an interface that inherits `IDifferentiable`.
// expect 0: f32 9 0 9 6
RWStructuredBuffer<float> results;

interface IPlain { [Differentiable] static This squared(This x); }
interface ISmooth : IDifferentiable { [Differentiable] static This timesItself(This x); }

extension float : IPlain, ISmooth
{
    [Differentiable] static float squared(float x) { return x * x; }
    [Differentiable] static float timesItself(float x) { return x * x; }
}

[Differentiable] T plainly<T : IPlain & IDifferentiable>(T x) { return T.squared(x); } //~ warning `This` has none
[Differentiable] T smoothly<T : ISmooth>(T x) { return T.timesItself(x); }

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    let plain = fwd_diff(plainly<float>)(diffPair(3.0, 1.0));
    let smooth = fwd_diff(smoothly<float>)(diffPair(3.0, 1.0));
    results[0] = plain.p;
    results[1] = plain.d;
    results[2] = smooth.p;
    results[3] = smooth.d;
}
