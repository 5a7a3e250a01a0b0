[shader("vertex")]
float4 blended([[vk::index(1)]] out float fog) : SV_Position { fog = 1; return 1; } //~ error blend index

[shader("fragment")]
double4 wide() : SV_Target { return 1; } //~ error 64-bit

[shader("fragment")]
float4 ninth() : SV_Target8 { return 1; } //~ error SV_Target7

[shader("fragment")]
void moved(out float4 a : SV_Target0, [[vk::location(1)]] out float4 b : SV_Target0) { a = 1; b = 2; } //~ error another output
