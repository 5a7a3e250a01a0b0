// buffer 1: i32 3 -3 5
// expect 0: u32 1 1 1 1 1 1 1 1 1 1 1 1
RWStructuredBuffer<uint> holds;
StructuredBuffer<int> inputs;

bool near(float a, float b) { return abs(a - b) < 0.002; }

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    float x = float(inputs[0]) / 2;
    int n = inputs[1];
    uint k = uint(inputs[2]);
    float whole;
    int exponent;
    holds[0] = min(x, 2) == 1.5 && max(n, -7) == -3 && clamp(k, 1u, 4u) == 4 && all(saturate(float2(x, -x)) == float2(1, 0));
    holds[1] = sign(-x) + 2 * sign(n) + 4 * sign(~k) + 8 * sign(float2(x, 0)).y + sign(float2x2(x))[1][1] - 1;
    holds[2] = fmod(-x, 1) == -0.5 && rint(x + 1) == 2 && frac(-x - 0.25) == 0.25 && rcp(x + 0.5) == 0.5 && mad(n, 2, 1) == -5;
    holds[3] = median3(x, 9, 2) == 2 && fdim(x, 2) == 0 && all(lerp(float2(0, 2), 4, x - 1) == float2(2, 3)) && abs(k - 7) == 2;
    holds[4] = near(exp10(x + 0.5), 100) && near(log10(x + 98.5), 2) && near(sinpi(x), -1) && near(float.getPi(), 3.14159);
    holds[5] = near(float(sin(double(x))), sin(x)) && near(float(pow(double2(x), 2).y), 2.25) && near(pow(float2x2(x), 2)[1][0], 2.25);
    holds[6] = modf(-x, whole) == -0.5 && whole == -1 && frexp(x, exponent) == 0.75 && exponent == 1 && ldexp(x, n) == 0.1875;
    holds[7] = copysign(x, -0.0) == -1.5 && asuint(nextafter(x, 2)) == asuint(x) + 1 && asuint(nextafter(x - x, -1)) == 0x80000001;
    holds[8] = isinf(asfloat(0x7f7ffffb + k)) && all(isnan(asfloat(uint2(0x7fc00000 + k)))) && all(isfinite(float2x2(x)));
    holds[9] = length(-x) == 1.5 && near(distance(float2(x, 0), float2(4.5, 4)), 5) && near(normalize(float3(0, x, 0)).y, 1);
    holds[10] = all(cross(int3(n, 0, 0), int3(0, 1, 0)) == int3(0, 0, -3)) && determinant(int3x3(n, 1, 0, 2, 1, 0, 0, 0, 2)) == -10;
    holds[11] = near(determinant(float2x2(x, 1, 2, 4)), 4) && near(lit(x, 0.5, 2).z, 0.25)
        && reflect(float2(1, -x), float2(0, 1)).y == 1.5;
}
