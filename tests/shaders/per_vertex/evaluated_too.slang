[shader("fragment")]
float4 paint(float4 tint) : SV_Target
{
    return GetAttributeAtVertex(tint, 1) + EvaluateAttributeAtCentroid(tint); //~ error not supported yet
}
