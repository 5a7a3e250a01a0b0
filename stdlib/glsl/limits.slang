// The `gl_Max…` constants, with glslang's default values. They say nothing about the device.

static const int gl_MaxClipDistances = 8;
static const int gl_MaxClipPlanes = 6;
static const int gl_MaxCombinedClipAndCullDistances = 8;
static const int gl_MaxCombinedImageUniforms = 8;
static const int gl_MaxCombinedImageUnitsAndFragmentOutputs = 8;
static const int gl_MaxCombinedShaderOutputResources = 8;
static const int gl_MaxCombinedTextureImageUnits = 80;
static const int gl_MaxCullDistances = 8;
static const int gl_MaxDrawBuffers = 32;
static const int gl_MaxDualSourceDrawBuffersEXT = 1;
static const int gl_MaxImageSamples = 0;
static const int gl_MaxImageUnits = 8;
static const int gl_MaxLights = 32;
static const int gl_MaxPatchVertices = 32;
static const int gl_MaxProgramTexelOffset = 7;
static const int gl_MaxSamples = 4;
static const int gl_MaxTextureCoords = 32;
static const int gl_MaxTextureImageUnits = 32;
static const int gl_MaxTextureUnits = 32;
static const int gl_MaxTransformFeedbackBuffers = 4;
static const int gl_MaxTransformFeedbackInterleavedComponents = 64;
static const int gl_MaxVaryingComponents = 60;
static const int gl_MaxVaryingFloats = 64;
static const int gl_MaxVaryingVectors = 8;
static const int gl_MaxViewports = 16;
static const int gl_MinProgramTexelOffset = -8;

static const int gl_MaxVertexAttribs = 64;
static const int gl_MaxVertexImageUniforms = 0;
static const int gl_MaxVertexOutputComponents = 64;
static const int gl_MaxVertexOutputVectors = 16;
static const int gl_MaxVertexTextureImageUnits = 32;
static const int gl_MaxVertexUniformComponents = 4096;
static const int gl_MaxVertexUniformVectors = 128;

static const int gl_MaxTessControlImageUniforms = 0;
static const int gl_MaxTessControlInputComponents = 128;
static const int gl_MaxTessControlOutputComponents = 128;
static const int gl_MaxTessControlTextureImageUnits = 16;
static const int gl_MaxTessControlTotalOutputComponents = 4096;
static const int gl_MaxTessControlUniformComponents = 1024;
static const int gl_MaxTessEvaluationImageUniforms = 0;
static const int gl_MaxTessEvaluationInputComponents = 128;
static const int gl_MaxTessEvaluationOutputComponents = 128;
static const int gl_MaxTessEvaluationTextureImageUnits = 16;
static const int gl_MaxTessEvaluationUniformComponents = 1024;
static const int gl_MaxTessGenLevel = 64;
static const int gl_MaxTessPatchComponents = 120;

static const int gl_MaxGeometryImageUniforms = 0;
static const int gl_MaxGeometryInputComponents = 64;
static const int gl_MaxGeometryOutputComponents = 128;
static const int gl_MaxGeometryOutputVertices = 256;
static const int gl_MaxGeometryTextureImageUnits = 16;
static const int gl_MaxGeometryTotalOutputComponents = 1024;
static const int gl_MaxGeometryUniformComponents = 1024;
static const int gl_MaxGeometryVaryingComponents = 64;

static const int gl_MaxFragmentImageUniforms = 8;
static const int gl_MaxFragmentInputComponents = 128;
static const int gl_MaxFragmentInputVectors = 15;
static const int gl_MaxFragmentUniformComponents = 4096;
static const int gl_MaxFragmentUniformVectors = 16;

static const int3 gl_MaxComputeWorkGroupCount = int3(65535, 65535, 65535);
static const int3 gl_MaxComputeWorkGroupSize = int3(1024, 1024, 64);
static const int gl_MaxComputeImageUniforms = 8;
static const int gl_MaxComputeTextureImageUnits = 16;
static const int gl_MaxComputeUniformComponents = 1024;

static const int gl_MaxAtomicCounterBindings = 1;
static const int gl_MaxAtomicCounterBufferSize = 16384;
static const int gl_MaxCombinedAtomicCounterBuffers = 1;
static const int gl_MaxCombinedAtomicCounters = 8;
static const int gl_MaxComputeAtomicCounterBuffers = 1;
static const int gl_MaxComputeAtomicCounters = 8;
static const int gl_MaxFragmentAtomicCounterBuffers = 1;
static const int gl_MaxFragmentAtomicCounters = 8;
static const int gl_MaxGeometryAtomicCounterBuffers = 0;
static const int gl_MaxGeometryAtomicCounters = 0;
static const int gl_MaxTessControlAtomicCounterBuffers = 0;
static const int gl_MaxTessControlAtomicCounters = 0;
static const int gl_MaxTessEvaluationAtomicCounterBuffers = 0;
static const int gl_MaxTessEvaluationAtomicCounters = 0;
static const int gl_MaxVertexAtomicCounterBuffers = 0;
static const int gl_MaxVertexAtomicCounters = 0;
