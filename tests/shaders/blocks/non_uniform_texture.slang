// has: OpCapability SampledImageArrayNonUniformIndexing
// lacks: OpCapability StorageBufferArrayNonUniformIndexing
// has: OpDecorate %\d+ NonUniform
Texture2D textures[];
SamplerState nearest;

[shader("fragment")]
float4 paint(uint material, float2 uv) : SV_Target { return textures[NonUniformResourceIndex(material)].Sample(nearest, uv); }
