#version 330 core
struct TexUnit { sampler2D smp; vec4 blah; };
uniform float gain;
uniform TexUnit myTex;
layout(std140) uniform Camera { mat4 view; } camera;

out vec2 uv;
out float unread;
out Extra { vec3 tint; flat int id; } sent;
out float fromTexture;
invariant gl_Position;

void main()
{
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    unread = 9.0;
    sent.tint = vec3(1, 2, 3) * gain;
    sent.id = 7 + gl_InstanceID;
    fromTexture = texture(myTex.smp, uv).g;
    gl_Position = camera.view * vec4(uv * 2.0 - 1.0, 0, 1);
}
