// Each of these leaves the numbering as it is in slangc, and says so.
// bound 0 1: skin.albedo
// bound 0 3: Frame.sky

struct Skin
{
    [vk::binding(7)] Texture2D albedo; //~ warning `[vk::binding]` has no effect on a field
}
Skin skin : register(space3); //~ warning has no effect on `skin`

cbuffer Frame
{
    float time : register(c4); //~ warning `packoffset` or
    Texture2D sky : register(t9); //~ warning numbered in a row
}

[vk::binding(5)] uniform float gain; //~ warning block of loose uniforms
uniform float bias : register(b6); //~ warning block of loose uniforms
[vk::input_attachment_index(1)] Texture2D plain; //~ warning only a subpass input

struct Pushed { float fade; }
[vk::push_constant, vk::binding(8)] ConstantBuffer<Pushed> pushed; //~ warning in no set

[shader("fragment")]
float4 paint() : SV_Target { return skin.albedo.Load(0) * time + sky.Load(0) * gain + bias + pushed.fade; }
