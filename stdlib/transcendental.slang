// Trigonometry, exponentials and roots.

extension<T : __BuiltinFloatingPointType> T { static T getPi() { return __pi<T>(); } }
T __pi<T : __Floats>() { return T(3.14159265358979323846l); }

[__math("Radians")] [__derivative(T(0.0174532925199432957692l) * d)] T radians<T : __Floats>(T degrees);
[__math("Degrees")] [__derivative(T(57.2957795130823208768l) * d)] T degrees<T : __Floats>(T radians);

[__math("Sin")] [__derivative(cos(x) * d)] T sin<T : __Floats>(T x);
[__math("Cos")] [__derivative(-sin(x) * d)] T cos<T : __Floats>(T x);
[__math("Tan")] [__derivative((T(1) + result * result) * d)] T tan<T : __Floats>(T x);
void sincos<T : __Floats>(T x, out T sine, out T cosine) { sine = sin(x); cosine = cos(x); }

// These take the whole half turns off `x` before they multiply it by pi, which would round them.

/// -1 where the nearest whole number is odd, and otherwise 1.
T __signOfHalfTurns<T : __Floats>(T x) { return T(1) - T(4) * frac(rint(x) * T(0.5)); }
/// `sin(pi * x)`
T sinpi<T : __Floats>(T x) { return __signOfHalfTurns(x) * sin(__pi<T>() * (x - rint(x))); }
/// `cos(pi * x)`
T cospi<T : __Floats>(T x) { return __signOfHalfTurns(x) * sin(__pi<T>() * (T(0.5) - abs(x - rint(x)))); }
/// `tan(pi * x)`
T tanpi<T : __Floats>(T x) { return sinpi(x) / cospi(x); }

[__math("Asin")] [__derivative(rsqrt(T(1) - x * x) * d)] T asin<T : __Floats>(T x);
[__math("Acos")] [__derivative(-rsqrt(T(1) - x * x) * d)] T acos<T : __Floats>(T x);
[__math("Atan")] [__derivative(d / (T(1) + x * x))] T atan<T : __Floats>(T x);
/// The angle of the point (x, y), from -pi to pi.
[__math("Atan2")] [__derivative(x / (x * x + y * y) * d, -y / (x * x + y * y) * d)] T atan2<T : __Floats>(T y, T x);

[__math("Sinh")] [__derivative(cosh(x) * d)] T sinh<T : __Floats>(T x);
[__math("Cosh")] [__derivative(sinh(x) * d)] T cosh<T : __Floats>(T x);
[__math("Tanh")] [__derivative((T(1) - result * result) * d)] T tanh<T : __Floats>(T x);
[__math("Asinh")] [__derivative(rsqrt(x * x + T(1)) * d)] T asinh<T : __Floats>(T x);
[__math("Acosh")] [__derivative(rsqrt(x * x - T(1)) * d)] T acosh<T : __Floats>(T x);
[__math("Atanh")] [__derivative(d / (T(1) - x * x))] T atanh<T : __Floats>(T x);

/// `x` to the power `y`. It isn't defined for a negative `x`.
[__math("Pow")] [__derivative(__powerSlope(x, y) * d, __ifLess(T(0), x, result * log(x), T(0)) * d)]
T pow<T : __Floats>(T x, T y);
/// The same as `pow`.
[__math("Pow")] [__derivative(__powerSlope(x, y) * d, __ifLess(T(0), x, result * log(x), T(0)) * d)]
T powr<T : __Floats>(T x, T y);
[__math("Exp")] [__derivative(result * d)] T exp<T : __Floats>(T x);
[__math("Exp2")] [__derivative(T(0.693147180559945309417l) * result * d)] T exp2<T : __Floats>(T x);
T exp10<T : __Floats>(T x) { return __holdsDoubles(x) ? pow(T(10), x) : exp(x * T(2.30258509299404568402l)); }
/// The natural logarithm.
[__math("Log")] [__derivative(d / x)] T log<T : __Floats>(T x);
[__math("Log2")] [__derivative(T(1.44269504088896340736l) / x * d)] T log2<T : __Floats>(T x);
T log10<T : __Floats>(T x) { return log(x) * T(0.43429448190325182765l); }

[__math("Sqrt")] [__derivative(T(0.5) / __awayFromZero(result) * d)] T sqrt<T : __Floats>(T x);
/// `1 / sqrt(x)`
[__math("InverseSqrt")] [__derivative(T(-0.5) * result / x * d)] T rsqrt<T : __Floats>(T x);

/// A square root's slope has no bound at zero. As in slangc, it stops growing at the root of 1e-7.
T __awayFromZero<T : __Floats>(T root) { return __ifLess(root, T(3.16227766e-4), T(3.16227766e-4), root); }

/// At zero and below, where `pow` of a negative exponent is undefined, it is taken to be flat.
T __powerSlope<T : __Floats>(T x, T y) { return __ifLess(T(0), x, y * pow(x, y - T(1)), T(0)); }
