// Trigonometry, exponentials and roots.

extension<T : __BuiltinFloatingPointType> T { static T getPi() { return __pi<T>(); } }
T __pi<T : __Floats>() { return T(3.14159265358979323846l); }

[__glsl("Radians")] T radians<T : __Floats>(T degrees);
[__glsl("Degrees")] T degrees<T : __Floats>(T radians);

[__glsl("Sin")] T sin<T : __Floats>(T x);
[__glsl("Cos")] T cos<T : __Floats>(T x);
[__glsl("Tan")] T tan<T : __Floats>(T x);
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

[__glsl("Asin")] T asin<T : __Floats>(T x);
[__glsl("Acos")] T acos<T : __Floats>(T x);
[__glsl("Atan")] T atan<T : __Floats>(T x);
/// The angle of the point (x, y), from -pi to pi.
[__glsl("Atan2")] T atan2<T : __Floats>(T y, T x);

[__glsl("Sinh")] T sinh<T : __Floats>(T x);
[__glsl("Cosh")] T cosh<T : __Floats>(T x);
[__glsl("Tanh")] T tanh<T : __Floats>(T x);
[__glsl("Asinh")] T asinh<T : __Floats>(T x);
[__glsl("Acosh")] T acosh<T : __Floats>(T x);
[__glsl("Atanh")] T atanh<T : __Floats>(T x);

/// `x` to the power `y`. It isn't defined for a negative `x`.
[__glsl("Pow")] T pow<T : __Floats>(T x, T y);
/// The same as `pow`.
[__glsl("Pow")] T powr<T : __Floats>(T x, T y);
[__glsl("Exp")] T exp<T : __Floats>(T x);
[__glsl("Exp2")] T exp2<T : __Floats>(T x);
T exp10<T : __Floats>(T x) { return __holdsDoubles(x) ? pow(T(10), x) : exp(x * T(2.30258509299404568402l)); }
/// The natural logarithm.
[__glsl("Log")] T log<T : __Floats>(T x);
[__glsl("Log2")] T log2<T : __Floats>(T x);
T log10<T : __Floats>(T x) { return log(x) * T(0.43429448190325182765l); }

[__glsl("Sqrt")] T sqrt<T : __Floats>(T x);
/// `1 / sqrt(x)`
[__glsl("InverseSqrt")] T rsqrt<T : __Floats>(T x);
