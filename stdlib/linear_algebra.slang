// Lengths, directions and lighting terms. `dot`, `mul` and `transpose` are in `builtins.slang`.

[__math("Length")] [__derivative(dot(v / __awayFromZero(result), d))]
T length<T : __BuiltinFloatingPointType, let N : int>(vector<T, N> v);
[__math("Distance")] [__derivative(dot(a - b, d) / __awayFromZero(result), dot(b - a, d) / __awayFromZero(result))]
T distance<T : __BuiltinFloatingPointType, let N : int>(vector<T, N> a, vector<T, N> b);
[__math("Normalize")] [__derivative((d - result * __dotInEach(result, d)) * rsqrt(__dotInEach(v, v)))]
T normalize<T : __Floats>(T v);

[__math("Cross")] [__derivative(__cross(d, b), __cross(a, d))]
vector<T, 3> cross<T : __BuiltinFloatingPointType>(vector<T, 3> a, vector<T, 3> b);
vector<T, 3> cross<T : __BuiltinIntegerType>(vector<T, 3> a, vector<T, 3> b) { return a.yzx * b.zxy - a.zxy * b.yzx; }

/// The direction of a ray after it bounces off a surface with this unit normal.
[__math("Reflect")] [__derivative(d - T(2) * __dotInEach(normal, d) * normal, T(-2) * (__dotInEach(incident, d) * normal + __dotInEach(incident, normal) * d))]
T reflect<T : __Floats>(T incident, T normal);
/// The direction of a ray after it enters a surface, or zero if it can't. `eta` is the ratio of the refractive indices.
[__math("Refract")] [PrimalSubstitute(__refract)]
vector<T, N> refract<T : __BuiltinFloatingPointType, let N : int>(vector<T, N> incident, vector<T, N> normal, T eta);
[__math("Refract")] [PrimalSubstitute(__refract)]
T refract<T : __BuiltinFloatingPointType>(T incident, T normal, T eta);
/// `normal` if `reference` points against `incident`, and otherwise its opposite.
[__math("FaceForward")] [__derivative(__ifLess(__dotInEach(reference, incident), T(0), d, -d), T(0), T(0))]
T faceforward<T : __Floats>(T normal, T incident, T reference);

[__math("Determinant")] [__derivative(__determinantChange(m, d))]
T __determinant<T : __BuiltinFloatingPointType, let N : int>(matrix<T, N, N> m);
T determinant<T : __BuiltinFloatingPointType, let N : int>(matrix<T, N, N> m)
{
    if (N == 1) return m[0][0];
    else return __determinant(m);
}

T determinant<T : __BuiltinIntegerType, let N : int>(matrix<T, N, N> m)
{
    // Padding with the identity keeps the determinant.
    matrix<T, 4, 4> p = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 };
    [ForceUnroll] for (int cell = 0; cell < N * N; cell++) p[cell / N][cell % N] = m[cell / N][cell % N];
    return p[0].x * dot(p[1].yzw, cross(p[2].yzw, p[3].yzw)) - p[0].y * dot(p[1].xzw, cross(p[2].xzw, p[3].xzw))
         + p[0].z * dot(p[1].xyw, cross(p[2].xyw, p[3].xyw)) - p[0].w * dot(p[1].xyz, cross(p[2].xyz, p[3].xyz));
}

/// The ambient, diffuse and specular terms of Blinn-Phong lighting, and 1.
float4 lit(float normalDotLight, float normalDotHalf, float shininess)
{
    let specular = select((normalDotLight < 0) | (normalDotHalf < 0), 0.0, pow(normalDotHalf, shininess));
    return float4(1, max(normalDotLight, 0), specular, 1);
}

/// The attenuation terms (1, d, d * d, 1 / d), from (_, d * d, d * d, _) and (_, 1 / d, _, 1 / d).
vector<T, 4> dst<T : __BuiltinFloatingPointType>(vector<T, 4> a, vector<T, 4> b) { return vector<T, 4>(T(1), a.y * b.y, a.z, b.w); }

// What the derivatives above are written with.

/// The dot product, in each component.
[__builtin("dot")] T __dotInEach<T : __Floats>(T a, T b);

vector<T, 3> __cross<T : __BuiltinFloatingPointType>(vector<T, 3> a, vector<T, 3> b) { return a.yzx * b.zxy - a.zxy * b.yzx; }

V __refract<V : __Floats, T : __BuiltinFloatingPointType>(V incident, V normal, T eta)
{
    let ratio = __convert<V>(eta);
    let cosine = __dotInEach(normal, incident);
    let k = V(1) - ratio * ratio * (V(1) - cosine * cosine);
    if (__convert<T>(k) < T(0))
        return V(0);
    return ratio * incident - (ratio * cosine + sqrt(k)) * normal;
}

/// Each cell of `change` times its cofactor.
T __determinantChange<T : __BuiltinFloatingPointType, let N : int>(matrix<T, N, N> m, matrix<T, N, N> change)
{
    T sum = T(0);
    [ForceUnroll] for (int cell = 0; cell < N * N; cell++)
    {
        var replaced = m;
        replaced[cell / N] = T(0);
        replaced[cell / N][cell % N] = T(1);
        sum += __determinant(replaced) * change[cell / N][cell % N];
    }
    return sum;
}
