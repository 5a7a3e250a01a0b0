// args: -fvk-t-shift 70 1 -fvk-b-shift 10 all -fvk-t-shift 20 all -fvk-s-shift 30 all -fvk-u-shift 40 all
// bound 0 10: globalParams
// bound 0 11: view
// bound 0 20: first
// bound 0 21: chosen
// bound 0 22: layer.colour
// bound 0 30: layer.filter
// bound 0 23: layer.mask
// bound 0 40: hits
// bound 0 0: combined
// bound 1 72: distant
// bound 0 5: fixed
struct View { float4 tint; }
struct Layer { Texture2D colour; SamplerState filter; Texture2D mask; }

uniform float gain;
ConstantBuffer<View> view;
Texture2D first;
Layer layer;
Texture2D chosen : register(t1);
RWStructuredBuffer<float> hits;
Sampler2D combined;
Texture2D distant : register(t2, space1);
[vk::binding(5)] Texture2D fixed : register(t9);

[shader("fragment")]
float4 paint() : SV_Target
{
    float4 layered = layer.colour.Sample(layer.filter, 0) * layer.mask.Load(0) + combined.Sample(0);
    return layered + gain * view.tint + first.Load(0) + chosen.Load(0) + hits[0] + distant.Load(0) + fixed.Load(0);
}
