// device lacks: arycentric
// once: OpDecorate %\d+ PerVertexKHR
// once: BuiltIn BaryCoordKHR
struct Surface { nointerpolation float3 colour; float2 uv; }

float3 corner(Surface surface, uint which) { return GetAttributeAtVertex(surface.colour, which); }

[shader("fragment")]
float4 paint(Surface surface, float3 weights : SV_Barycentrics) : SV_Target
{
    return float4(corner(surface, 1) * weights.y + surface.colour, surface.uv.x);
}
