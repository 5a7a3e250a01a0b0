// The qualifier on a struct holds for its fields.
// twice: OpDecorate %\d+ PerPrimitive
// once: OpCapability MeshShadingEXT
struct Facet { float3 normal : NORMAL; uint material : MATERIAL; }

[shader("fragment")]
float4 paint(float2 uv : UV, perprimitive Facet facet) : SV_Target { return float4(facet.normal, uv.x + facet.material); }
