struct Material { float roughness; SamplerState filter; }
uniform StructuredBuffer<Material>.Handle materials;

[shader("fragment")]
float4 main() : SV_Target { return materials[0].roughness; } //~ error is a descriptor, not data
