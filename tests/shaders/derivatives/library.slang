// The library's rules, forward and backward, against slopes that were worked out on paper.
// buffer 0: f32 0.5
// expect 0: f32 0.5 0
RWStructuredBuffer<float> cells;

#define SLOPE(NAME, VALUE) [Differentiable] float NAME(float x) { return VALUE; }
#define CHECK(NAME, EXPECTED) { var pair = diffPair(x); bwd_diff(NAME)(pair, 1); \
    if (!(abs(pair.d - (EXPECTED)) < 2e-3 && abs(fwd_diff(NAME)(diffPair(x, 1)).d - (EXPECTED)) < 2e-3)) cells[1] = __LINE__; }

SLOPE(circular, sin(x) + 2 * cos(x) + 3 * tan(x))
SLOPE(arcs, asin(x) + 2 * acos(x) + 3 * atan(x) + atan2(x, 2 * x + 1))
SLOPE(hyperbolic, sinh(x) + 2 * cosh(x) + 3 * tanh(x))
SLOPE(areas, asinh(x) + 2 * acosh(x + 1) + 3 * atanh(x))
SLOPE(growth, exp(x) + 2 * exp2(x) + pow(x, x) + exp10(x))
SLOPE(logarithms, log(x) + 2 * log2(x) + 3 * log10(x))
SLOPE(roots, sqrt(x) + 2 * rsqrt(x) + 3 * rcp(x))
SLOPE(angles, degrees(x) + radians(x))
SLOPE(stairs, floor(x) + ceil(x) + step(0.2, x) + frac(3 * x) + fmod(1.3, x))
SLOPE(tie, max(x, 0.5) + 4 * min(2 * x, 1))
SLOPE(bent, refract(float2(x, -0.8), float2(0, 1), 0.5).x + faceforward(float2(x), float2(1), float2(1)).y)
SLOPE(signs, copysign(x, -2.0) + 4 * copysign(-x, x))
SLOPE(corner, length(float2(x - 0.5)) + sqrt(x - 0.5) * 0)

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    let x = cells[0];
    CHECK(circular, 0.877583 - 0.958851 + 3.895339)
    CHECK(arcs, -1.154701 + 2.4 + 1 / 4.25)
    CHECK(hyperbolic, 1.127626 + 1.042191 + 2.359343)
    CHECK(areas, 0.894427 + 1.788854 + 4)
    CHECK(growth, 1.648721 + 1.960516 + 0.216978 + 7.281413)
    CHECK(logarithms, 2 + 5.770780 + 2.605767)
    CHECK(roots, 0.707107 - 2.828427 - 12)
    CHECK(angles, 57.295780 + 0.017453)
    CHECK(stairs, 3 - 2)
    CHECK(tie, 0.5 + 4)
    CHECK(bent, 0.5 - 1)
    CHECK(signs, -1 + 4)
    CHECK(corner, 0)
}
