// Vulkan has no exponentials or trigonometry for `double`. Lowering calls `__doubleSin` and its like in place of the
// instruction of that name. They need no 64-bit integers, and no fused multiply-add, which Vulkan doesn't promise.
//
// This file has what they share: numbers of twice a double's precision, and a double's exponent.

/// The sum of two doubles, of which the second is too small to change the first.
struct __DoublePair { double high; double low; }

/// `a + b`, without rounding.
__DoublePair __exactSum(double a, double b)
{
    let high = a + b;
    let fromB = high - a;
    return { high, (a - (high - fromB)) + (b - fromB) };
}

/// The first 26 bits of `x`.
double __leadingBits(double x)
{
    let scaled = x * 134217729.0l;
    return scaled - (scaled - x);
}

/// `a * b`, without rounding.
__DoublePair __exactProduct(double a, double b)
{
    let high = a * b;
    let startA = __leadingBits(a);
    let startB = __leadingBits(b);
    let endA = a - startA;
    let endB = b - startB;
    return { high, ((startA * startB - high) + startA * endB + endA * startB) + endA * endB };
}

__DoublePair __pairSum(__DoublePair a, __DoublePair b)
{
    let sum = __exactSum(a.high, b.high);
    return __exactSum(sum.high, sum.low + (a.low + b.low));
}

__DoublePair __pairProduct(__DoublePair a, __DoublePair b)
{
    let product = __exactProduct(a.high, b.high);
    return { product.high, product.low + (a.high * b.low + a.low * b.high) };
}

__DoublePair __pairQuotient(__DoublePair a, __DoublePair b)
{
    let high = a.high / b.high;
    let back = __exactProduct(high, b.high);
    return { high, (((a.high - back.high) - back.low) + (a.low - high * b.low)) / b.high };
}

/// `rint(x)`. Mesa's CPU driver leaves a double above 2^24 as it is there, when it differs between invocations.
double __nearestWhole(double x)
{
    // From this size on, a double has no fraction.
    let whole = select(x < 0.0l, -4503599627370496.0l, 4503599627370496.0l);
    return select(abs(x) < abs(whole), (x + whole) - whole, x);
}

/// For an exponent from -1022 to 1023.
double __powerOfTwo(int exponent) { return asdouble(0u, uint(exponent + 1023) << 20); }
/// The power of two at or below a normal number.
int __exponentOf(double x) { return int(bit_cast<uint2>(x).y >> 20 & 0x7ffu) - 1023; }
/// True of -0 too.
bool __hasSignBit(double x) { return bit_cast<int2>(x).y < 0; }

double __infiniteDouble() { return asdouble(0u, 0x7ff00000u); }
double __notADouble() { return asdouble(0u, 0x7ff80000u); }
