// bound 0 2: map
// bound 0 3: own
// bound 1 0: near
// bound 2 0: far
// bound 4 0: placed
// lacks: Offset 64
struct Tint { float4 value; }

[vk::push_constant] ConstantBuffer<Tint> pushed : register(b0);
ParameterBlock<Tint> near : register(b1); //~ warning doesn't choose the set
ParameterBlock<Tint> far : register(space3); //~ warning doesn't choose the set
ParameterBlock<Tint> placed : register(b0, space4);
Texture2D map;

[shader("fragment")]
float4 paint(
    uniform Texture2D own : register(t7, space5), //~ warning `register` has no effect
    uniform float gain : packoffset(c4)) //~ warning an offset has no effect
    : SV_Target
{
    return gain * (near.value + far.value + placed.value + map.Load(0) + own.Load(0));
}
