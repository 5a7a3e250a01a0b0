// A `Conditional` that holds a value is that value, in an output and in a buffer.
// once: BuiltIn FragDepth
// once: Location 1
// has: OpMemberDecorate %\d+ 2 Offset 8
// lacks: OpTypeArray

struct Scene { float near; Conditional<float, true> far; Conditional<float4, false> fog; float scale; }
struct Extra { float2 speed : SV_Target1; }
struct Pixel
{
    float4 colour : SV_Target0;
    Conditional<float, true> depth : SV_Depth;
    Conditional<Extra, true> extra;
    Conditional<float4, false> unused : SV_Target2;
}
ConstantBuffer<Scene> scene;

[shader("fragment")]
Pixel main(float4 place : SV_Position)
{
    Pixel pixel;
    pixel.colour = scene.scale;
    if (let far = scene.far) pixel.depth = place.z / far;
    pixel.extra.set(Extra(place.xy));
    pixel.unused = place;
    return pixel;
}
