struct Corner { float4 position : SV_Position; }

[shader("geometry"), maxvertexcount(1)]
void main(point Corner corner, inout PointStream<Corner> stream) { stream.Append(corner); } //~ error array
