RWStructuredBuffer<float> results;

typealias Three = CoopVec<float, 3>;

// Libraries from before the conformance was built in declare it themselves.
extension<T : __BuiltinFloatingPointType, let N : int> CoopVec<T, N> : IDifferentiable { typealias Differential = CoopVec<T, N>; }

[Differentiable]
float loss(Three x, float scale)
{
    var y = max(x * x, Three(4)) * scale - x / Three(2);
    y[0] += exp(x - Three(1))[0];
    float sum = 0;
    for (int i = 0; i < 3; i++) sum += y[i];
    return sum + CoopVec<half, 3>(x)[2];
}

void differentiateVectors()
{
    var x = diffPair(Three(1, 2, 3));
    var scale = diffPair(10.0);
    bwd_diff(loss)(x, scale, 1);
    Three.Differential slope = x.d;
    slope.store(results);
    results[3] = scale.d;
    results[4] = fwd_diff(loss)(diffPair(x.p, Three(1)), diffPair(10.0, 1)).d;
    results[5] = Three.dmul(2.0, Three.dadd(slope, Three.dzero()))[1];
}
