// An interpolated input that is read at a vertex too is blended from its three vertices, at the point that it names.
// device lacks: arycentric
// twice: OpDecorate %\d+ PerVertexKHR
// once: BuiltIn BaryCoordKHR
// once: BuiltIn BaryCoordNoPerspKHR
// once: InterpolateAtCentroid
[shader("fragment")]
float4 paint(float4 tint, noperspective centroid float2x2 frame) : SV_Target
{
    return tint - GetAttributeAtVertex(tint, 1) + float4(frame[0], GetAttributeAtVertex(frame, 2)[1]);
}
