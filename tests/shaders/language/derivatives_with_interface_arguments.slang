// A derivative sees an interface's argument alike, whether its type is known or is read from a buffer.
// args: -conformance Gain:IScale=0
// buffer 0: f32 0
// buffer 1: f32 0 0 0 0 5
// expect 0: f32 500 700 12 20

interface IScale { float factor(); }
struct Gain : IScale { float amount; float factor() { return amount; } }

[Differentiable, ForwardDerivative(exaggerated)] float scaled(IScale scale, float x) { return no_diff scale.factor() * x; }

DifferentialPair<float> exaggerated(IScale scale, DifferentialPair<float> x)
{
    return diffPair(scale.factor() * x.p, 100 * scale.factor() * x.d);
}

[Differentiable] float both(IScale scale, float x) { return scaled(scale, x) + scaled(Gain(2), x); }
[Differentiable] float square(IScale scale, float x) { return no_diff(scale.factor()) * x * x; }

RWStructuredBuffer<float> results;
StructuredBuffer<IScale> scales;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    results[0] = fwd_diff(both)(Gain(3), diffPair(1.0, 1.0)).d;
    results[1] = fwd_diff(both)(scales[0], diffPair(1.0, 1.0)).d;
    var x = diffPair(2.0, 0.0);
    bwd_diff(square)(Gain(3), x, 1);
    results[2] = x.d;
    bwd_diff(square)(scales[0], x, 1);
    results[3] = x.d;
}
