import weather;

struct Look { float shine; }
struct Corner { float3 position; float2x2 skew; uint tint; }

ConstantBuffer<Weather> weather;
[vk::binding(3, 2)] Texture2D maps[];
[vk::push_constant] Look look;

[shader("vertex")]
float4 place(Corner corner) : SV_Position { return float4(corner.position, corner.skew[1][0] + corner.tint) * look.shine; }

[shader("fragment")]
float4 paint() : SV_Target { return weather.fall == Fall.Rain ? maps[1][uint2(0)] : 0; }
