// The maths that Slang lacks, or names or defines differently.

[__math("Atan2")] T atan<T : __Floats>(T y, T x);
[__math("InverseSqrt")] T inversesqrt<T : __Floats>(T x);
[__math("RoundEven")] T roundEven<T : __Floats>(T x);
/// `x - y * floor(x / y)`, which has the sign of `y`.
[__math("Mod")] T mod<T : __Floats>(T x, T y);
T mid3<T : __Numbers>(T a, T b, T c) { return median3(a, b, c); }

/// -1, 0 or 1, in the argument's type.
[__math("Sign")] T sign<T : __BuiltinSignedArithmeticType>(T x);
[__math("Sign")] vector<T, N> sign<T : __BuiltinSignedArithmeticType, let N : int>(vector<T, N> x);

// GLSL has `abs` and `sign` only of signed types, so an unsigned argument becomes the first of them that holds it.
int abs(uint8_t x) { return int(x); }
int abs(uint16_t x) { return int(x); }
float abs(uint x) { return float(x); }
double abs(uint64_t x) { return double(x); }
vector<int, N> abs<let N : int>(vector<uint8_t, N> x) { return vector<int, N>(x); }
vector<int, N> abs<let N : int>(vector<uint16_t, N> x) { return vector<int, N>(x); }
vector<float, N> abs<let N : int>(vector<uint, N> x) { return vector<float, N>(x); }
vector<double, N> abs<let N : int>(vector<uint64_t, N> x) { return vector<double, N>(x); }
float sign(uint x) { return float(min(x, 1u)); }
double sign(uint64_t x) { return double(min(x, uint64_t(1))); }
vector<float, N> sign<let N : int>(vector<uint, N> x) { return vector<float, N>(min(x, 1u)); }
vector<double, N> sign<let N : int>(vector<uint64_t, N> x) { return vector<double, N>(min(x, uint64_t(1))); }

/// `b` where the condition holds, and `a` elsewhere.
T mix<T : __Values>(T a, T b, bool condition) { return select(condition, b, a); }
vector<T, N> mix<T : __BuiltinType, let N : int>(vector<T, N> a, vector<T, N> b, vector<bool, N> condition)
{
    return select(condition, b, a);
}
[__math("Mix")] T mix<T : __Floats>(T a, T b, T t);

T length<T : __BuiltinFloatingPointType>(T x) { return abs(x); }
T distance<T : __BuiltinFloatingPointType>(T a, T b) { return abs(a - b); }
T dot<T : __BuiltinFloatingPointType>(T a, T b) { return a * b; }
float dot<T : __BuiltinIntegerType, let N : int>(vector<T, N> a, vector<T, N> b) { return dot(vector<float, N>(a), vector<float, N>(b)); }
float3 cross<T : __BuiltinIntegerType>(vector<T, 3> a, vector<T, 3> b) { return cross(float3(a), float3(b)); }

[__math("Inverse")] T __inverse<T>(T m);
matrix<T, N, N> inverse<T : __BuiltinFloatingPointType, let N : int>(matrix<T, N, N> m)
{
    if (N == 1) return T(1) / m;
    else return __inverse(m);
}

matrix<T, R, C> matrixCompMult<T : __BuiltinFloatingPointType, let R : int, let C : int>(matrix<T, R, C> a, matrix<T, R, C> b)
{
    return a * b;
}

matrix<T, C, R> outerProduct<T : __BuiltinFloatingPointType, let C : int, let R : int>(vector<T, R> column, vector<T, C> row)
{
    matrix<T, C, R> result;
    [ForceUnroll] for (int i = 0; i < C; i++) result[i] = column * row[i];
    return result;
}

vector<bool, N> lessThan<T : __BuiltinArithmeticType, let N : int>(vector<T, N> a, vector<T, N> b) { return a < b; }
vector<bool, N> lessThanEqual<T : __BuiltinArithmeticType, let N : int>(vector<T, N> a, vector<T, N> b) { return a <= b; }
vector<bool, N> greaterThan<T : __BuiltinArithmeticType, let N : int>(vector<T, N> a, vector<T, N> b) { return a > b; }
vector<bool, N> greaterThanEqual<T : __BuiltinArithmeticType, let N : int>(vector<T, N> a, vector<T, N> b) { return a >= b; }
vector<bool, N> equal<T : __BuiltinType, let N : int>(vector<T, N> a, vector<T, N> b) { return a == b; }
vector<bool, N> notEqual<T : __BuiltinType, let N : int>(vector<T, N> a, vector<T, N> b) { return a != b; }
vector<bool, N> not<let N : int>(vector<bool, N> x) { return !x; }
