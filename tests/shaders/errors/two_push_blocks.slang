[[vk::push_constant]] ConstantBuffer<float4> tint;
[[vk::push_constant]] ConstantBuffer<float4> gain; //~ error push

[shader("fragment")]
float4 paint() : SV_Target { return tint * gain; }
