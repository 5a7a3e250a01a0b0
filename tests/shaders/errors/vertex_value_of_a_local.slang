[shader("fragment")]
float4 paint(float4 colour) : SV_Target { return GetAttributeAtVertex(colour * 2, 0); } //~ error input
