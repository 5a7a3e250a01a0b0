// Field by field, the variables would start at 0 and 2.
// once: Location 1
// once: Location 2
// once: Location 3
#version 450
struct Lamp { vec2 uv; float power; };
layout(location = 0) in Lamp lamps[2];
layout(location = 4) flat in int which;
layout(location = 0) out vec4 color;

void main()
{
    color = vec4(lamps[which].uv, lamps[0].power, lamps[1].power);
}
