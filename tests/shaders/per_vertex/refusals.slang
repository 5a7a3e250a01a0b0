[shader("fragment")]
float4 position(pervertex float4 corners[3] : SV_Position) : SV_Target { return corners[1]; } //~ error second semantic

[shader("fragment")]
float4 five(pervertex float4 colours[5]) : SV_Target { return colours[4]; } //~ error three vertices
