// Derivatives, interpolation and the other functions of fragment shaders.

/// How fast a value changes from one pixel to the next on its right.
[__spirv("OpDPdx")] T ddx<T : __Floats>(T value);
[__spirv("OpDPdxCoarse")] T ddx_coarse<T : __Floats>(T value);
[__spirv("OpDPdxFine")] T ddx_fine<T : __Floats>(T value);
/// How fast a value changes from one row of pixels to the next.
[__spirv("OpDPdy")] T ddy<T : __Floats>(T value);
[__spirv("OpDPdyCoarse")] T ddy_coarse<T : __Floats>(T value);
[__spirv("OpDPdyFine")] T ddy_fine<T : __Floats>(T value);
/// `abs(ddx(value)) + abs(ddy(value))`
[__spirv("OpFwidth")] T fwidth<T : __Floats>(T value);
[__spirv("OpFwidthCoarse")] T fwidth_coarse<T : __Floats>(T value);
[__spirv("OpFwidthFine")] T fwidth_fine<T : __Floats>(T value);

/// Discards the fragment if any component is negative.
void clip<T : __BuiltinFloatingPointType>(T x) { if (x < T(0)) discard; }
void clip<T : __BuiltinFloatingPointType, let N : int>(vector<T, N> x) { if (any(x < T(0))) discard; }
void clip<T : __BuiltinFloatingPointType, let R : int, let C : int>(matrix<T, R, C> x) { if (any(x < T(0))) discard; }

/// Interpolates an input at a point that the primitive covers.
[__glsl("InterpolateAtCentroid needs:InterpolationFunction")] T EvaluateAttributeAtCentroid<T : __Floats>(T input);
/// Interpolates an input at one of the pixel's samples.
[__glsl("InterpolateAtSample needs:InterpolationFunction")] T EvaluateAttributeAtSample<T : __Floats>(T input, uint sampleIndex);
[__glsl("InterpolateAtOffset needs:InterpolationFunction")] T __interpolateAtOffset<T : __Floats>(T input, float2 offset);
/// Interpolates an input at an offset from the pixel's centre, in sixteenths of a pixel.
[ForceInline] T EvaluateAttributeSnapped<T : __Floats>(T input, int2 offset) { return __interpolateAtOffset(input, float2(offset) / 16); }

/// Whether this invocation runs only to give its neighbours derivatives.
[__spirv("OpIsHelperInvocationEXT")] bool IsHelperLane();

/// Starts a section that the fragments of one pixel run one at a time, in primitive order.
[__spirv("OpBeginInvocationInterlockEXT needs:FragmentShaderPixelInterlockEXT mode:PixelInterlockOrderedEXT")]
void beginInvocationInterlock();
[__spirv("OpEndInvocationInterlockEXT needs:FragmentShaderPixelInterlockEXT mode:PixelInterlockOrderedEXT")]
void endInvocationInterlock();
