// Derivatives of a `double`, which Vulkan has only for floats. The value goes as two floats, so that a small step in a
// large value isn't lost. It must be within a float's range, and the result has a float's precision.

float2 __asTwoFloats(double x)
{
    // By its bits, since a driver may skip a conversion to `float` and back.
    let leading = bit_cast<double>(bit_cast<uint2>(x) & uint2(0xe0000000u, ~0u));
    return float2(float(leading), float(x - leading));
}

double __sumOfFloats(float2 parts) { return double(parts.x) + double(parts.y); }

double __doubleDPdx(double x) { return __sumOfFloats(ddx(__asTwoFloats(x))); }
double __doubleDPdxCoarse(double x) { return __sumOfFloats(ddx_coarse(__asTwoFloats(x))); }
double __doubleDPdxFine(double x) { return __sumOfFloats(ddx_fine(__asTwoFloats(x))); }
double __doubleDPdy(double x) { return __sumOfFloats(ddy(__asTwoFloats(x))); }
double __doubleDPdyCoarse(double x) { return __sumOfFloats(ddy_coarse(__asTwoFloats(x))); }
double __doubleDPdyFine(double x) { return __sumOfFloats(ddy_fine(__asTwoFloats(x))); }
double __doubleFwidth(double x) { return abs(ddx(x)) + abs(ddy(x)); }
double __doubleFwidthCoarse(double x) { return abs(ddx_coarse(x)) + abs(ddy_coarse(x)); }
double __doubleFwidthFine(double x) { return abs(ddx_fine(x)) + abs(ddy_fine(x)); }
