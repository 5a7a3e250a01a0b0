[shader("fragment")]
float4 main(half2 uv : UV) : SV_Target { return EvaluateAttributeAtCentroid(uv).x; } //~ error 32-bit floats

[shader("fragment")]
float4 sized(float size : SV_PointSize) : SV_Target { return EvaluateAttributeAtCentroid(size); } //~ error no fragment shader
