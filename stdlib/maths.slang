// Component-wise arithmetic: ranges, rounding and interpolation.

[__math("Min")] [__derivative(__shareOfLess(a, b, d), __shareOfLess(b, a, d))] T min<T : __Numbers>(T a, T b);
[__math("Max")] [__derivative(__shareOfLess(b, a, d), __shareOfLess(a, b, d))] T max<T : __Numbers>(T a, T b);
[__math("Clamp")] [__derivative(__ifLess(x, low, T(0), __ifLess(high, x, T(0), d)), __ifLess(x, low, d, T(0)), __ifLess(high, x, d, T(0)))]
T clamp<T : __Numbers>(T x, T low, T high);
/// Clamps to the range from 0 to 1.
T saturate<T : __Floats>(T x) { return clamp(x, T(0), T(1)); }

[__math("Min")] [__derivative(__shareOfLess(a, b, d), __shareOfLess(b, a, d))] T fmin<T : __Floats>(T a, T b);
[__math("Max")] [__derivative(__shareOfLess(b, a, d), __shareOfLess(a, b, d))] T fmax<T : __Floats>(T a, T b);
T min3<T : __Numbers>(T a, T b, T c) { return min(a, min(b, c)); }
T max3<T : __Numbers>(T a, T b, T c) { return max(a, max(b, c)); }
T median3<T : __Numbers>(T a, T b, T c) { return min(max(b, c), max(a, min(b, c))); }
T fmin3<T : __Floats>(T a, T b, T c) { return min3(a, b, c); }
T fmax3<T : __Floats>(T a, T b, T c) { return max3(a, b, c); }
T fmedian3<T : __Floats>(T a, T b, T c) { return median3(a, b, c); }
/// How far `a` is above `b`, or zero.
T fdim<T : __Floats>(T a, T b) { return max(T(0), a - b); }

/// In Slang an unsigned value is read as signed, so `abs(a - b)` is the distance between two of them. In HLSL it stays as it is.
[__builtin("abs")] [__derivative(__sign(x) * d)] T abs<T : __Numbers>(T x);
[__math("Abs")] [__derivative(__sign(x) * d)] T fabs<T : __Floats>(T x);

[__math("Sign")] [TreatAsDifferentiable] T __sign<T : __Numbers>(T x);
/// -1, 0 or 1, as an `int` whatever the argument's type.
int sign<T : __BuiltinSignedArithmeticType>(T x) { return int(__sign(x)); }
int sign<T : __BuiltinIntegerType>(T x) { return int(x > 0) - int(x < 0); }
vector<int, N> sign<T : __BuiltinSignedArithmeticType, let N : int>(vector<T, N> x) { return vector<int, N>(__sign(x)); }
vector<int, N> sign<T : __BuiltinIntegerType, let N : int>(vector<T, N> x) { return vector<int, N>(x > 0) - vector<int, N>(x < 0); }
matrix<int, R, C> sign<T : __BuiltinSignedArithmeticType, let R : int, let C : int>(matrix<T, R, C> x)
{
    return matrix<int, R, C>(__sign(x));
}

[__math("Floor")] [TreatAsDifferentiable] T floor<T : __Floats>(T x);
[__math("Ceil")] [TreatAsDifferentiable] T ceil<T : __Floats>(T x);
[__math("Trunc")] [TreatAsDifferentiable] T trunc<T : __Floats>(T x);
/// The nearest whole number. The device chooses which way a half goes.
[__math("Round")] [TreatAsDifferentiable] T round<T : __Floats>(T x);
/// The nearest whole number. A half goes to the even one.
[__math("RoundEven")] [TreatAsDifferentiable] T rint<T : __Floats>(T x);
/// `x - floor(x)`
[__math("Fract")] [__derivative(d)] T frac<T : __Floats>(T x);
/// `x - floor(x)`
[__math("Fract")] [__derivative(d)] T fract<T : __Floats>(T x);

/// The remainder of `x / y`, with the sign of `x`.
[__math("Rem")] [__derivative(d, -trunc(x / y) * d)] T fmod<T : __Floats>(T x, T y);
/// `1 / x`
T rcp<T : __Floats>(T x) { return T(1) / x; }
T divide<T : __Floats>(T x, T y) { return x / y; }
/// `a * b + c`
[__math("Fma")] [__derivative(b * d, a * d, d)] T fma<T : __Floats>(T a, T b, T c);
/// `a * b + c`
[__math("Fma")] [__derivative(b * d, a * d, d)] T mad<T : __Floats>(T a, T b, T c);
T mad<T : __Integers>(T a, T b, T c) { return a * b + c; }

/// Goes from `a` to `b` as `t` goes from 0 to 1.
[__math("Mix")] [__derivative((T(1) - t) * d, t * d, (b - a) * d)] T lerp<T : __Floats>(T a, T b, T t);
/// 0 below the edge, and 1 from there on.
[__math("Step")] [TreatAsDifferentiable] T step<T : __Floats>(T edge, T x);
/// 0 below `low`, 1 above `high`, and a cubic curve between.
[__math("SmoothStep")] [__derivative(__smoothSlope(low, high, x) * (x - high) / (high - low) * d,
              __smoothSlope(low, high, x) * (low - x) / (high - low) * d, __smoothSlope(low, high, x) * d)]
T smoothstep<T : __Floats>(T low, T high, T x);

// For code that knows only the interface. Built-in types still go component by component.

[__math("Min")] [__derivative(__shareOfLess(a, b, d), __shareOfLess(b, a, d))]
T __min<T>(T a, T b);
[__math("Max")] [__derivative(__shareOfLess(b, a, d), __shareOfLess(a, b, d))]
T __max<T>(T a, T b);

T min<T : IComparable>(T a, T b)
{
    if (T is __Numbers) return __min(a, b);
    else return a.lessThan(b) ? a : b;
}

T max<T : IComparable>(T a, T b)
{
    if (T is __Numbers) return __max(a, b);
    else return b.lessThan(a) ? a : b;
}

/// Component by component.
[__builtin("if_less")] T __ifLess<T>(T a, T b, T yes, T no);

/// What `own` passes on of `d`, where the lesser of two is picked. Equal ones get half each.
T __shareOfLess<T>(T own, T other, T d)
{
    return __ifLess(own, other, d, __ifLess(other, own, __zeroDifferential<T>(), __scaleDifferential(d, 0.5)));
}

T __smoothSlope<T : __Floats>(T low, T high, T x)
{
    let t = saturate((x - low) / (high - low));
    return T(6) * t * (T(1) - t) / (high - low);
}
