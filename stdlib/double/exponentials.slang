// Exponentials, logarithms and hyperbolic functions of a `double`. The series are Taylor's.

// The first part has 40 bits, so its product with an exponent is exact.
static const double __ln2High = 0.6931471805592082l;
static const double __ln2Low = 7.371002565167799e-13l;

/// `exp(x) * 2^exponent`, where `x` is within half of ln 2 of zero.
double __scaledExp(double x, int exponent)
{
    var series = 0.0l;
    var coefficient = 1.0l / 6227020800.0l;
    [ForceUnroll] for (int n = 13; n >= 2; n--)
    {
        series = series * x + coefficient;
        coefficient *= double(n);
    }
    // In two steps, so that the result may overflow or be subnormal.
    let first = exponent >> 1;
    return (1.0l + (x + x * x * series)) * __powerOfTwo(first) * __powerOfTwo(exponent - first);
}

/// `exp(x) * 2^exponent`
double __pairExp(__DoublePair x, int exponent)
{
    if (!(abs(x.high) < 750.0l)) return select(x.high < 0.0l, 0.0l, x.high * __infiniteDouble());
    let doublings = rint(x.high * 1.4426950408889634l);
    return __scaledExp((x.high - doublings * __ln2High) + (x.low - doublings * __ln2Low), int(doublings) + exponent);
}

double __doubleExp(double x) { return __pairExp({ x, 0.0l }, 0); }

double __doubleExp2(double x)
{
    if (!(abs(x) < 1100.0l)) return select(x < 0.0l, 0.0l, x * __infiniteDouble());
    let doublings = rint(x);
    return __scaledExp((x - doublings) * (__ln2High + __ln2Low), int(doublings));
}

/// A number as `(1 + excess) * 2^exponent`, with the first factor within a ratio of the root of 2 from 1.
struct __NearOne { double excess; double exponent; }

/// For a finite `x` above zero.
__NearOne __nearOne(double x)
{
    let boost = select(x < 1e-300l, 64, 0);
    let words = bit_cast<uint2>(x * __powerOfTwo(boost));
    let factor = asdouble(words.x, words.y & 0xfffffu | 0x3ff00000u);
    let isLarge = factor > 1.4142135623730951l;
    return { select(isLarge, factor * 0.5l, factor) - 1.0l, double(int(words.y >> 20) - 1023 - boost + int(isLarge)) };
}

/// `1/first + z/(first + 2) + z^2/(first + 4)` and so on.
double __oddSeries<let terms : int>(int first, double z)
{
    var sum = 1.0l / double(first + 2 * (terms - 1));
    [ForceUnroll] for (int n = terms - 2; n >= 0; n--) sum = sum * z + 1.0l / double(first + 2 * n);
    return sum;
}

/// `log(1 + excess)`, which is `2 * atanh(s)`. As `2 * s` is `excess - s * excess`, the largest term is exact.
double __logNearOne(double excess)
{
    let s = excess / (2.0l + excess);
    let z = s * s;
    return excess - s * (excess - 2.0l * z * __oddSeries<11>(3, z));
}

bool __hasFiniteLog(double x) { return (x > 0.0l) & (x <= double.maxValue); }
double __otherLog(double x) { return select(x == 0.0l, -__infiniteDouble(), select(x < 0.0l, __notADouble(), x)); }

double __doubleLog(double x)
{
    if (!__hasFiniteLog(x)) return __otherLog(x);
    let parts = __nearOne(x);
    return parts.exponent * __ln2High + (__logNearOne(parts.excess) + parts.exponent * __ln2Low);
}

double __doubleLog2(double x)
{
    if (!__hasFiniteLog(x)) return __otherLog(x);
    let parts = __nearOne(x);
    return parts.exponent + __logNearOne(parts.excess) * 1.4426950408889634l;
}

/// A power multiplies the error of its logarithm by up to 750, so this one has a dozen more bits.
__DoublePair __pairLog(double x)
{
    let parts = __nearOne(x);
    let s = __pairQuotient({ parts.excess, 0.0l }, __exactSum(2.0l, parts.excess));
    let z = __pairProduct(s, s);
    let series = __pairSum({ 0.3333333333333333l, 1.850371707708594e-17l }, { z.high * __oddSeries<12>(5, z.high), 0.0l });
    let halved = __pairSum(s, __pairProduct(__pairProduct(s, z), series));
    return __pairSum({ parts.exponent * __ln2High, parts.exponent * __ln2Low }, { 2.0l * halved.high, 2.0l * halved.low });
}

/// As in C, a negative number has whole powers.
double __doublePow(double x, double y)
{
    if ((y == 0.0l) | (x == 1.0l)) return 1.0l;
    let size = abs(x);
    // Past this limit every power is 0, 1 or infinite, and the exact product would overflow.
    let limited = select(abs(y) > 1e30l, select(y < 0.0l, -1e30l, 1e30l), y);
    __DoublePair logarithm = { __otherLog(size) * limited, 0.0l };
    if (__hasFiniteLog(size)) logarithm = __pairProduct(__pairLog(size), { limited, 0.0l });
    let power = __pairExp(logarithm, 0);
    if (!__hasSignBit(x)) return power;
    if (__nearestWhole(limited) != limited) return select(__hasFiniteLog(size), __notADouble(), power);
    return select(__nearestWhole(limited * 0.5l) == limited * 0.5l, power, -power);
}

double __doubleCosh(double x)
{
    let halved = __pairExp({ abs(x), 0.0l }, -1);
    return halved + 0.25l / halved;
}

double __doubleSinh(double x)
{
    if (abs(x) < 1.0l) return x + x * __factorialSeries<19>(x * x);
    let halved = __pairExp({ abs(x), 0.0l }, -1);
    let size = halved - 0.25l / halved;
    return select(x < 0.0l, -size, size);
}

double __doubleTanh(double x)
{
    if (abs(x) > 20.0l) return select(x < 0.0l, -1.0l, 1.0l);
    if (abs(x) < 1.0l) return sinh(x) / cosh(x);
    let size = 1.0l - 2.0l / (exp(2.0l * abs(x)) + 1.0l);
    return select(x < 0.0l, -size, size);
}

/// `log(1 + x)`, with the digits of a small `x` that the sum loses.
double __logOnePlus(double x)
{
    let sum = 1.0l + x;
    return log(sum) + select(__hasFiniteLog(sum), (x - (sum - 1.0l)) / sum, 0.0l);
}

double __doubleAsinh(double x)
{
    let size = abs(x);
    let result = size > 1e9l ? log(size) + (__ln2High + __ln2Low) : __logOnePlus(size + x * x / (1.0l + sqrt(1.0l + x * x)));
    return select(x < 0.0l, -result, result);
}

double __doubleAcosh(double x)
{
    if (x < 1.0l) return __notADouble();
    let excess = x - 1.0l;
    return x > 1e9l ? log(x) + (__ln2High + __ln2Low) : __logOnePlus(excess + sqrt(excess * (2.0l + excess)));
}

double __doubleAtanh(double x)
{
    let size = abs(x);
    let result = 0.5l * __logOnePlus(2.0l * size / (1.0l - size));
    return select(size > 1.0l, __notADouble(), select(x < 0.0l, -result, result));
}
