[shader("fragment")]
float4 paint(float4 position : SV_Position) : SV_Target
{
    return GetAttributeAtVertex(position, 0); //~ error SV_Position,
}
