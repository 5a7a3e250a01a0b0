// Trigonometry, exponentials and roots.

extension<T : __BuiltinFloatingPointType> T { static T getPi() { return __pi<T>(); } }
T __pi<T : __Floats>() { return T(3.14159265358979323846l); }

[__math("Radians")] T radians<T : __Floats>(T degrees);
[__math("Degrees")] T degrees<T : __Floats>(T radians);

[__math("Sin")] T sin<T : __Floats>(T x);
[__math("Cos")] T cos<T : __Floats>(T x);
[__math("Tan")] T tan<T : __Floats>(T x);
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

[__math("Asin")] T asin<T : __Floats>(T x);
[__math("Acos")] T acos<T : __Floats>(T x);
[__math("Atan")] T atan<T : __Floats>(T x);
/// The angle of the point (x, y), from -pi to pi.
[__math("Atan2")] T atan2<T : __Floats>(T y, T x);

[__math("Sinh")] T sinh<T : __Floats>(T x);
[__math("Cosh")] T cosh<T : __Floats>(T x);
[__math("Tanh")] T tanh<T : __Floats>(T x);
[__math("Asinh")] T asinh<T : __Floats>(T x);
[__math("Acosh")] T acosh<T : __Floats>(T x);
[__math("Atanh")] T atanh<T : __Floats>(T x);

/// `x` to the power `y`. It isn't defined for a negative `x`.
[__math("Pow")] T pow<T : __Floats>(T x, T y);
/// The same as `pow`.
[__math("Pow")] T powr<T : __Floats>(T x, T y);
[__math("Exp")] T exp<T : __Floats>(T x);
[__math("Exp2")] T exp2<T : __Floats>(T x);
T exp10<T : __Floats>(T x) { return __holdsDoubles(x) ? pow(T(10), x) : exp(x * T(2.30258509299404568402l)); }
/// The natural logarithm.
[__math("Log")] T log<T : __Floats>(T x);
[__math("Log2")] T log2<T : __Floats>(T x);
T log10<T : __Floats>(T x) { return log(x) * T(0.43429448190325182765l); }

[__math("Sqrt")] T sqrt<T : __Floats>(T x);
/// `1 / sqrt(x)`
[__math("InverseSqrt")] T rsqrt<T : __Floats>(T x);
