// Without a plain read, or with a flat one, no weights are needed.
// device lacks: arycentric
// lacks: BaryCoord
[shader("fragment")]
float4 paint(float4 tint, nointerpolation float level, int layer) : SV_Target
{
    return GetAttributeAtVertex(tint, 1) + level * GetAttributeAtVertex(level, 2) + layer * GetAttributeAtVertex(layer, 2);
}
