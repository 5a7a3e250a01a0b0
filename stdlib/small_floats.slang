// Floats that are only stored, converted, or multiplied as cooperative matrices. The compiler knows their casts.

interface ICoopElement { __init(int value); }
interface IFloatingPointCoopElement : ICoopElement {}

extension<T : __BuiltinArithmeticType> T : ICoopElement {}
extension<T : __BuiltinFloatingPointType> T : IFloatingPointCoopElement {}

/// A float with 8 bits of exponent and 7 of fraction.
[__builtin("bfloat16")]
struct BFloat16 : IFloatingPointCoopElement
{
    __init(int value) { this = __convert<This>(value); }
    __init<U : IFloatingPointCoopElement>(U value) { this = __convert<This>(value); }
}

/// A float with 4 bits of exponent and 3 of fraction, and no infinities.
[__builtin("float_e4m3")]
struct FloatE4M3 : IFloatingPointCoopElement
{
    __init(int value) { this = __convert<This>(value); }
    __init<U : IFloatingPointCoopElement>(U value) { this = __convert<This>(value); }
}

/// A float with 5 bits of exponent and 2 of fraction.
[__builtin("float_e5m2")]
struct FloatE5M2 : IFloatingPointCoopElement
{
    __init(int value) { this = __convert<This>(value); }
    __init<U : IFloatingPointCoopElement>(U value) { this = __convert<This>(value); }
}

/// Converts between any two floats.
T floatCast<T : IFloatingPointCoopElement, U : IFloatingPointCoopElement>(U value) { return __convert<T>(value); }

/// It is computed in `float`, which needs no more of the device than the type does.
BFloat16 dot<let N : int>(vector<BFloat16, N> a, vector<BFloat16, N> b)
{
    return BFloat16(dot(vector<float, N>(a), vector<float, N>(b)));
}
