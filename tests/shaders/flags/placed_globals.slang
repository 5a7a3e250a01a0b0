// args: -fvk-bind-globals 4 2 -bindless-space-index 6 -default-image-format-unknown -fp-mode precise
// bound 2 4: globalParams
// bound 0 0: counts
// once: DescriptorSet 6$
// lacks: Rg32ui
// has: NoContraction
uniform DescriptorHandle<Texture2D> map;
uniform float gain;
RWTexture2D<uint2> counts;

[shader("fragment")]
float4 paint() : SV_Target { return map.Load(0) * gain + counts[0].x; }
