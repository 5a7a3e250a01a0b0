struct Sprite { float2 at; Texture2D image; } //~ error image
StructuredBuffer<Sprite> sprites;

[shader("fragment")]
float4 paint() : SV_Target { return sprites[0].at.xyxy; }
