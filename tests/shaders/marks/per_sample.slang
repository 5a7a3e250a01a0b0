// Each of these asks for a run of the shader for each sample, though none is used.
// once: BuiltIn SampleId
// once: BuiltIn SamplePosition
// once: OpDecorate %\d+ Sample$
[shader("fragment")] float4 byIndex(uint index : SV_SampleIndex) : SV_Target { return 1; }
[shader("fragment")] float4 byPosition(float2 at : SV_VulkanSamplePosition) : SV_Target { return 1; }
[shader("fragment")] float4 byQualifier(sample float2 uv : UV) : SV_Target { return 1; }
