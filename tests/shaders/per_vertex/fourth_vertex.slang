[shader("fragment")]
float4 paint(float4 colour) : SV_Target { return GetAttributeAtVertex(colour, 3); } //~ error 0, 1 and 2
