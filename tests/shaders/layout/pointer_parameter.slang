// once: OpVariable .* PushConstant
// lacks: Location 1
[shader("fragment")]
float4 paint(uint index, float4* palette) : SV_Target { return palette[index]; }
