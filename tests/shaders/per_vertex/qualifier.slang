// device lacks: arycentric
// once: OpDecorate %\d+ PerVertexKHR
// has: OpCapability FragmentBarycentricKHR
[shader("fragment")]
float4 paint(pervertex float4 colour) : SV_Target { return GetAttributeAtVertex(colour, 2); }
