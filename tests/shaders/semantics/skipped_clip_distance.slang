// args: -warnings-as-errors all
[shader("fragment")]
float4 paint(float second : SV_ClipDistance1) : SV_Target { return second; } //~ error SV_ClipDistance0
