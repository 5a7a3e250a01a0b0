// `invariant name;` and `precise name;` go to the declaration that the name means, and to no namesake.
// twice: OpDecorate .* Invariant
// has: NoContraction
#version 450
layout(location = 0) in vec4 place;
layout(location = 0) out vec2 near;
precise invariant near;
layout(location = 1) out Far { vec2 near; } far;
invariant gl_Position;

void main()
{
    float sum;
    precise sum;
    sum = place.x * place.y + place.z;
    near = vec2(sum);
    far.near = place.xy;
    gl_Position = place;
}
