// Trigonometry of a `double`, for angles of any size.

static const double __halfPi = 1.5707963267948966l;
/// What `__halfPi` lacks.
static const double __halfPiLow = 6.123233995736766e-17l;

double __doubleRadians(double x) { return x * 0.017453292519943295l; }
double __doubleDegrees(double x) { return x * 57.29577951308232l; }

/// `z/3! + z^2/5!` and so on to `last!` if that is odd, and otherwise `z/2! + z^2/4!` and so on.
double __factorialSeries<let last : int>(double z)
{
    var divisor = 1.0l;
    [ForceUnroll] for (int n = 2; n <= last; n++) divisor *= double(n);
    var sum = 0.0l;
    [ForceUnroll] for (int n = last; n >= 2; n -= 2)
    {
        sum = (sum + 1.0l / divisor) * z;
        divisor /= double(n * (n - 1));
    }
    return sum;
}

/// An angle as a number of right angles, of which only the last two bits count, and a rest of at most half of one.
struct __Quadrant { int turns; double rest; }

/// The bits of 2 / pi, in groups of 24.
static const uint __twoOverPi[50] = {
    0xa2f983, 0x6e4e44, 0x1529fc, 0x2757d1, 0xf534dd, 0xc0db62, 0x95993c, 0x439041, 0xfe5163, 0xabdebb,
    0xc561b7, 0x246e3a, 0x424dd2, 0xe00649, 0x2eea09, 0xd1921c, 0xfe1deb, 0x1cb129, 0xa73ee8, 0x8235f5,
    0x2ebb44, 0x84e99c, 0x7026b4, 0x5f7e41, 0x3991d6, 0x398353, 0x39f49c, 0x845f8b, 0xbdf928, 0x3b1ff8,
    0x97ffde, 0x05980f, 0xef2f11, 0x8b5a0a, 0x6d1f6d, 0x367ecf, 0x27cb09, 0xb74f46, 0x3f669e, 0x5fea2d,
    0x7527ba, 0xc7ebe5, 0xf17b3d, 0x0739f7, 0x8a5292, 0xea6bfb, 0x5fb11f, 0x8d5d08, 0x560330, 0x46fc7b,
};

/// Multiplies by 2 / pi, in pieces whose products are exact. The pieces that give only whole turns are left out.
__Quadrant __quadrantOfLarge(double x)
{
    let first = max(__exponentOf(x) - 54, 0) / 24;
    let scaled = x * __powerOfTwo(-24 * first);
    var parts = double2(__leadingBits(scaled), scaled - __leadingBits(scaled));
    var turns = 0;
    __DoublePair fraction = { 0.0l, 0.0l };
    for (int group = first; group < first + 10; group++)
    {
        parts *= __powerOfTwo(-24);
        let products = parts * double(__twoOverPi[group]);
        let terms = products - 4.0l * double2(__nearestWhole(products.x * 0.25l), __nearestWhole(products.y * 0.25l));
        fraction = __pairSum(fraction, __exactSum(terms.x, terms.y));
        let whole = rint(fraction.high);
        turns += int(whole);
        fraction = __exactSum(fraction.high - whole, fraction.low);
    }
    let rest = __pairProduct(fraction, { __halfPi, __halfPiLow });
    return { turns, rest.high + rest.low };
}

__Quadrant __quadrantOf(double x)
{
    // The first two parts of pi / 2 have 33 bits each, so their products with fewer than 2^20 turns are exact.
    let turns = rint(x * 0.6366197723675814l);
    let near = __exactSum(x - turns * 1.5707963267341256l, -turns * 6.077100506303966e-11l);
    let rest = near.high + (near.low - turns * 2.0222662487959506e-21l);
    if ((abs(turns) < 1e6l) & (abs(rest) >= abs(turns) * 1e-18l)) return { int(turns), rest };
    if (abs(x) <= double.maxValue) return __quadrantOfLarge(x);
    return { 0, __notADouble() };
}

double __sineOf(__Quadrant angle)
{
    let x = angle.rest;
    let size = (angle.turns & 1) == 0 ? x + x * __factorialSeries<17>(-x * x) : 1.0l + __factorialSeries<16>(-x * x);
    return select((angle.turns & 2) == 0, size, -size);
}

double __cosineOf(__Quadrant angle) { return __sineOf({ angle.turns + 1, angle.rest }); }

double __doubleSin(double x) { return __sineOf(__quadrantOf(x)); }
double __doubleCos(double x) { return __cosineOf(__quadrantOf(x)); }

double __doubleTan(double x)
{
    let angle = __quadrantOf(x);
    return __sineOf(angle) / __cosineOf(angle);
}

double __doubleAtan2(double y, double x)
{
    // Mirrored into the first half of the first quadrant, where the slope is at most 1.
    let isSteep = abs(y) > abs(x);
    let rise = select(isSteep, abs(x), abs(y));
    let run = select(isSteep, abs(y), abs(x));
    let slope = select(rise == run, double(run != 0.0l), rise / run);

    // The series is for slopes up to that of pi / 8, so a greater one is measured from the diagonal.
    let isNearDiagonal = slope > 0.41421356237309503l;
    let t = select(isNearDiagonal, (slope - 1.0l) / (slope + 1.0l), slope);
    var rest = t - t * (t * t * __oddSeries<21>(3, -t * t));
    var rightAngles = select(isNearDiagonal, 0.5l, 0.0l);
    if (isSteep) { rightAngles = 1.0l - rightAngles; rest = -rest; }
    if (__hasSignBit(x)) { rightAngles = 2.0l - rightAngles; rest = -rest; }
    let angle = rightAngles * __halfPi + (rest + rightAngles * __halfPiLow);
    return select(__hasSignBit(y), -angle, angle);
}

double __doubleAtan(double x) { return atan2(x, 1.0l); }
double __doubleAsin(double x) { return atan2(x, sqrt((1.0l - x) * (1.0l + x))); }
double __doubleAcos(double x) { return atan2(sqrt((1.0l - x) * (1.0l + x)), x); }
