// What the checker refuses.
RWStructuredBuffer<float> cells;
struct Plain { float x; }
float opaque(float x) { return x; }

[Differentiable] float throughCall(float x) { return opaque(x); } //~ error a derivative is lost here
[Differentiable] float meant(float x) { return no_diff opaque(x) + opaque(2); }
[Differentiable] void intoBuffer(float x) { cells[0] = x; } //~ error this place has no differential
[Differentiable] float intoPlain(float x) { Plain plain; plain.x = x; return plain.x; } //~ error this place has no differential
[Differentiable] void intoOutput(float x, no_diff out float y) { y = x; } //~ error this place has no differential
[Differentiable] float intoList(float x) { Plain plain = { x }; return plain.x; } //~ warning this place has no differential
void twice(inout float x) { x *= 2; }
[Differentiable] float throughOutput(float x) { twice(x); return x; } //~ warning a derivative is lost here
[Differentiable] float unbounded(float x) { while (x < 9) x *= 2; return x; } //~ error needs a bound

void wrongRule(float x) {}
[ForwardDerivative(wrongRule)] float ruled(float x) { return x; } //~ error doesn't fit

interface ICurve { [Differentiable] float at(float t); }
struct Line : ICurve { float at(float t) { return t; } } //~ error must be marked `[Differentiable]`

void use()
{
    fwd_diff(opaque)(diffPair(1.0)); //~ error needs `opaque` to be marked
    fwd_diff(bwd_diff(meant)); //~ error can't be differentiated again
}
