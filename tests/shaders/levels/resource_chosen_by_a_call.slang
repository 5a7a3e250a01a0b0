// A choice that a call settles costs no switch, and leaves the other resource unused.
// lacks: OpSwitch|"far"
Sampler2D near;
Sampler2D far;

bool isNear() { return true; }

[shader("fragment")]
float4 main(float2 uv : UV) : SV_Target { return (isNear() ? near : far).Sample(uv); }
