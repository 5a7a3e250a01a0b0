// Derivatives, interpolation and the other functions of fragment shaders.

[__spirv("OpDPdx")] T dFdx<T : __Floats>(T value);
[__spirv("OpDPdxFine")] T dFdxFine<T : __Floats>(T value);
[__spirv("OpDPdxCoarse")] T dFdxCoarse<T : __Floats>(T value);
[__spirv("OpDPdy")] T dFdy<T : __Floats>(T value);
[__spirv("OpDPdyFine")] T dFdyFine<T : __Floats>(T value);
[__spirv("OpDPdyCoarse")] T dFdyCoarse<T : __Floats>(T value);
[__spirv("OpFwidthFine")] T fwidthFine<T : __Floats>(T value);
[__spirv("OpFwidthCoarse")] T fwidthCoarse<T : __Floats>(T value);

[__glsl("InterpolateAtCentroid needs:InterpolationFunction")] T interpolateAtCentroid<T : __Floats>(T input);
[__glsl("InterpolateAtSample needs:InterpolationFunction")] T interpolateAtSample<T : __Floats>(T input, int sampleIndex);
[__glsl("InterpolateAtOffset needs:InterpolationFunction")] T interpolateAtOffset<T : __Floats>(T input, float2 offset);

T subpassLoad<T : ITexelElement>(SubpassInput<T> attachment) { return attachment.SubpassLoad(); }
T subpassLoad<T : ITexelElement>(SubpassInputMS<T> attachment, int sampleIndex) { return attachment.SubpassLoad(sampleIndex); }

bool helperInvocationEXT() { return IsHelperLane(); }
void beginInvocationInterlockARB() { beginInvocationInterlock(); }
void endInvocationInterlockARB() { endInvocationInterlock(); }

// The statements `demote;` and `terminateInvocation;` parse as reads of these.
property void demote { get { spirv_asm { OpDemoteToHelperInvocation }; } }
property void terminateInvocation { get { spirv_asm { OpExtension "SPV_KHR_terminate_invocation"; OpTerminateInvocation }; } }
