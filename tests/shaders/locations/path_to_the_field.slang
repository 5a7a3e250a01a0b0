struct Material { Texture2D albedo; } //~ error surface.material.albedo
struct Surface { float2 uv; Material material; }

[shader("fragment")]
float4 paint(Surface surface) : SV_Target { return surface.material.albedo.Load(0); }
