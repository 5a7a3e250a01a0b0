// Classifying floats, and taking them apart.

[__math("IsNan")] bool isnan<T : __BuiltinFloatingPointType>(T x);
[__math("IsNan")] vector<bool, N> isnan<T : __BuiltinFloatingPointType, let N : int>(vector<T, N> x);
[__math("IsNan")] matrix<bool, R, C> isnan<T : __BuiltinFloatingPointType, let R : int, let C : int>(matrix<T, R, C> x);

[__math("IsInf")] bool isinf<T : __BuiltinFloatingPointType>(T x);
[__math("IsInf")] vector<bool, N> isinf<T : __BuiltinFloatingPointType, let N : int>(vector<T, N> x);
[__math("IsInf")] matrix<bool, R, C> isinf<T : __BuiltinFloatingPointType, let R : int, let C : int>(matrix<T, R, C> x);

bool isfinite<T : __BuiltinFloatingPointType>(T x) { return !(isinf(x) | isnan(x)); }
vector<bool, N> isfinite<T : __BuiltinFloatingPointType, let N : int>(vector<T, N> x) { return !(isinf(x) | isnan(x)); }
matrix<bool, R, C> isfinite<T : __BuiltinFloatingPointType, let R : int, let C : int>(matrix<T, R, C> x) { return !(isinf(x) | isnan(x)); }

/// Splits `x` into a whole number and the fraction that is returned. Both have its sign.
[__glsl("Modf")] T modf<T : __BuiltinFloatingPointType>(T x, out T whole);
[__glsl("Modf")] vector<T, N> modf<T : __BuiltinFloatingPointType, let N : int>(vector<T, N> x, out vector<T, N> whole);
matrix<T, R, C> modf<T : __BuiltinFloatingPointType, let R : int, let C : int>(matrix<T, R, C> x, out matrix<T, R, C> whole)
{
    [ForceUnroll] for (int row = 0; row < R; row++) x[row] = modf(x[row], whole[row]);
    return x;
}

/// Splits `x` into a power of two and the factor that is returned, whose size is from 0.5 up to 1.
[__glsl("Frexp")] T frexp<T : __BuiltinFloatingPointType>(T x, out int exponent);
[__glsl("Frexp")] vector<T, N> frexp<T : __BuiltinFloatingPointType, let N : int>(vector<T, N> x, out vector<int, N> exponent);
matrix<T, R, C> frexp<T : __BuiltinFloatingPointType, let R : int, let C : int>(matrix<T, R, C> x, out matrix<int, R, C> exponent)
{
    [ForceUnroll] for (int row = 0; row < R; row++) x[row] = frexp(x[row], exponent[row]);
    return x;
}

/// `x * exp2(exponent)`
T ldexp<T : __Floats>(T x, T exponent) { return x * exp2(exponent); }
// The instruction reads any exponent as signed.
[__math("Ldexp")] T __ldexp<T, E>(T x, E exponent);
T ldexp<T : __BuiltinFloatingPointType, E : __BuiltinIntegerType>(T x, E exponent) { return __ldexp(x, int(exponent)); }
vector<T, N> ldexp<T : __BuiltinFloatingPointType, E : __BuiltinIntegerType, let N : int>(vector<T, N> x, vector<E, N> exponent)
{
    return __ldexp(x, vector<int, N>(exponent));
}

// `U` is the unsigned integer as wide as `T`.
vector<T, N> __copySign<U : __BuiltinIntegerType, T : __BuiltinFloatingPointType, let N : int>(vector<T, N> size, vector<T, N> sign)
{
    let signBit = U(1) << (8 * sizeof(U) - 1);
    return bit_cast<vector<T, N>>((bit_cast<vector<U, N>>(size) & ~signBit) | (bit_cast<vector<U, N>>(sign) & signBit));
}

/// The first argument with the sign of the second.
T copysign<T : __BuiltinFloatingPointType>(T size, T sign) { return copysign(vector<T, 1>(size), vector<T, 1>(sign)).x; }
[__derivative(copysign(vector<T, N>(1), size) * copysign(vector<T, N>(1), sign) * d, vector<T, N>(0))]
vector<T, N> copysign<T : __BuiltinFloatingPointType, let N : int>(vector<T, N> size, vector<T, N> sign)
{
    if (T is half) return __copySign<uint16_t>(size, sign);
    else if (T is float) return __copySign<uint>(size, sign);
    else return __copySign<uint64_t>(size, sign);
}
vector<half, N> copysign_half<let N : int>(vector<half, N> size, vector<half, N> sign) { return copysign(size, sign); }
vector<float, N> copysign_float<let N : int>(vector<float, N> size, vector<float, N> sign) { return copysign(size, sign); }
vector<double, N> copysign_double<let N : int>(vector<double, N> size, vector<double, N> sign) { return copysign(size, sign); }

// Floats of one sign are ordered as their bits are. `U` is the unsigned integer as wide as `T`.
vector<T, N> __nextAfter<U : __BuiltinIntegerType, T : __BuiltinFloatingPointType, let N : int>(vector<T, N> from, vector<T, N> toward)
{
    let signBit = U(1) << (8 * sizeof(U) - 1);
    let bits = bit_cast<vector<U, N>>(from);
    let neighbour = select((from < toward) == ((bits & signBit) == U(0)), bits + U(1), bits - U(1));
    let smallest = (bit_cast<vector<U, N>>(toward) & signBit) | U(1);
    let next = bit_cast<vector<T, N>>(select((bits & ~signBit) == U(0), smallest, neighbour));
    return select(isnan(from), from, select(isnan(toward) | (from == toward), toward, next));
}

/// The float that is next to `from`, on the side where `toward` is.
T nextafter<T : __BuiltinFloatingPointType>(T from, T toward) { return nextafter(vector<T, 1>(from), vector<T, 1>(toward)).x; }
vector<T, N> nextafter<T : __BuiltinFloatingPointType, let N : int>(vector<T, N> from, vector<T, N> toward)
{
    if (T is half) return __nextAfter<uint16_t>(from, toward);
    else if (T is float) return __nextAfter<uint>(from, toward);
    else return __nextAfter<uint64_t>(from, toward);
}

/// Converts between floats of different widths.
T floatCast<T : __BuiltinFloatingPointType, U : __BuiltinFloatingPointType>(U x) { return __convert<T>(x); }
