// args: -entry main -stage fragment
// has: OpExecutionMode \S+ EarlyFragmentTests
// has: OpCapability GroupNonUniform$
// has: BuiltIn FrontFacing
// has: BuiltIn HelperInvocation
// has: OpLoad .* Aligned 16
// has: OpBitReverse
// once: RelaxedPrecision
struct Job { uint64_t address; };
[[vk::push_constant]] Job job;
[[vk::ext_builtin_input(17)]] static const bool isFront;
[[vk::ext_instruction(204)]] uint mirrored(uint bits);
[[vk::combinedImageSampler]] Texture2D picture : register(t3);
[[vk::combinedImageSampler]] sampler bilinear : register(s3);

[[vk::spvexecutionmode(9), vk::ext_capability(61)]]
float4 main(float2 uv : UV, [[vk::builtin("HelperInvocation")]] bool isHelper : HELPER) : SV_Target
{
    min16float x = uv.x, y = uv.y;
    float4 colour = vk::RawBufferLoad<float4>(job.address, 16) * picture.Sample(bilinear, uv);
    return isFront && !isHelper ? colour * (x * y) : mirrored(vk::RawBufferLoad(job.address));
}
