// texture 1: f32 1 2 3 4  5 6 7 8  9 10 11 12
// texture 2: f32 13 0 0 0
// expect 0: f32 4 1 2 3 4 1 5 13
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { float results[]; };
layout(binding = 1) uniform sampler2DRect box;
layout(binding = 2) uniform texture2DRect separate;
layout(binding = 3) uniform sampler filtering;

void main()
{
    results[0] = textureSize(box).x;
    results[1] = texture(box, vec2(3.5, 0.5)).x;
    results[2] = textureProjOffset(box, vec3(4, 4, 2), ivec2(1)).y;
    results[3] = texelFetchOffset(box, ivec2(2), ivec2(1)).z + texelFetch(box, ivec2(3)).x - 1;
    results[4] = textureGather(box, vec2(2), 3).x;
    // Only the mip level tells this texture's texels apart: a step of one texel reads the first, and of two the second.
    results[5] = textureGrad(box, vec2(1), vec2(1, 0), vec2(0, 1)).x;
    results[6] = textureProjGrad(box, vec4(1), vec2(2, 0), vec2(0, 2)).x;
    results[7] = texture(sampler2DRect(separate, filtering), vec2(0.5)).x;
}
