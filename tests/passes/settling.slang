// The call that gives an offset is inlined even without optimisation, and the other isn't.
// args: -O0
// after: choose_resources settle_code
Sampler2D picture;

int2 diagonal(int steps) { return int2(steps, -steps); }
float4 dimmed(float4 colour) { return colour * 0.5; }

[shader("fragment")]
float4 main(float2 uv : UV) : SV_Target { return dimmed(picture.Sample(uv, diagonal(2))); }
