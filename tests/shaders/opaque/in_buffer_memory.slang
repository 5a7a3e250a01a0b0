struct Sprite { float2 at; Texture2D image; }
StructuredBuffer<Sprite> sprites; //~ error sprites[].image

[shader("fragment")]
float4 paint() : SV_Target { return sprites[0].at.xyxy; }
