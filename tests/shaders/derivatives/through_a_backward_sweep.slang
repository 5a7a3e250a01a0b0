[Differentiable] float cube(float x) { return x * x * x; }
struct Curve { [Differentiable] [NoDiffThis] float at(float t) { return t * t; } }

[Differentiable] float slope(float x)
{
    var pair = diffPair(x);
    bwd_diff(cube)(pair, 1); //~ error can't be differentiated again
    return pair.d;
}

[Differentiable] void slopeOf(Curve curve, float seed, out float found)
{
    var pair = diffPair(2.0);
    bwd_diff(curve.at)(pair, seed); //~ error can't be differentiated again
    found = pair.d;
}

[Differentiable] float scaledBySlope(float x)
{
    var pair = diffPair(detach(x));
    bwd_diff(cube)(pair, 1);
    return x * pair.d;
}
