#version 330 core
// The two files declare their varyings and uniforms in different orders, and give no locations or bindings.
// args: imported/opengl_pair.vert
// count: 3
// buffer 0: f32 10 20 30 0  2
// texture 1: f32 0.5 0.25 1 1
// buffer 2: f32 1 0 0 0  0 1 0 0  0 0 1 0  0 0 0 1
// pixel 1 3: f32 7.375 9.875 38 7.25
struct TexUnit { sampler2D smp; vec4 blah; };
uniform TexUnit myTex;
uniform float gain;

in float fromTexture;
in Extra { vec3 tint; flat int id; } received;
in vec4 neverWritten;
in vec2 uv;
out vec4 colour;

void main()
{
    colour.rgb = texture(myTex.smp, uv).rgb * myTex.blah.rgb + received.tint + vec3(uv, gain);
    colour.a = float(received.id) + fromTexture;
}
