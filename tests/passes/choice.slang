// A texture that is chosen at run time becomes a switch, with the derivatives taken before it.
// after: base_level settle_code
Sampler2D near;
Sampler2D far;

[shader("fragment")]
float4 main(float2 uv : UV) : SV_Target { return (uv.x > 0.5 ? near : far).Sample(uv); }
