[shader("vertex")]
float4 vertex(CoopVec<float, 4> values : A) : SV_Position { return values[0]; } //~ error a `CoopVec` can only be in a local

[shader("fragment")]
float4 fragment(BFloat16 value : A) : SV_Target { return float(value); } //~ error Vulkan doesn't allow a `BFloat16` there
