// has: OpImageSampleDrefImplicitLod .* Bias\|ConstOffset\|MinLod
// has: OpImageSparseSampleDrefExplicitLod .* Lod\|ConstOffset
// has: OpImageSparseDrefGather .* ConstOffsets
// has: OpImageSparseFetch .* Sample
// has: OpImageSparseRead .* Sample
#version 450
#extension GL_ARB_sparse_texture2 : require
#extension GL_ARB_sparse_texture_clamp : require
layout(binding = 0) uniform sampler2DShadow shadow;
layout(binding = 1) uniform samplerCubeArrayShadow cubes;
layout(binding = 2) uniform sampler2DRectShadow box;
layout(binding = 3) uniform sampler2D plain;
layout(binding = 4) uniform sampler2DMS samples;
layout(binding = 5, rgba8) uniform image2DMS written;
layout(location = 0) in vec4 p;
layout(location = 0) out vec4 color;

void main()
{
    const ivec2 o = ivec2(1, -1);
    const ivec2 corners[4] = ivec2[4](o, -o, ivec2(0), ivec2(2));
    color = vec4(textureOffsetClampARB(shadow, p.xyz, o, 2, 3), textureClampARB(cubes, p, 0.5, 1), textureQueryLOD(shadow, p.xy));
    color += textureGradClampARB(shadow, p.xyz, p.xy, p.zw, 1) + textureProj(box, p) + textureGatherOffset(box, p.xy, p.z, o);

    float a, b, c;
    vec4 d, e, f, g, h;
    int code = sparseTextureARB(cubes, p, 0.5, a) | sparseTextureLodOffsetARB(shadow, p.xyz, 4, o, b);
    code |= sparseTextureClampARB(shadow, p.xyz, 1, c, 0.5) | sparseTextureGatherOffsetsARB(shadow, p.xy, p.z, corners, d);
    code |= sparseTextureGatherOffsetARB(plain, p.xy, o, e, 2) | sparseTexelFetchOffsetARB(plain, ivec2(p.xy), 0, o, f);
    code |= sparseTexelFetchARB(samples, ivec2(p.xy), 1, g) | sparseImageLoadARB(written, ivec2(p.xy), 1, h);
    if (sparseTexelsResidentARB(code)) color += a + b + c + d + e + f + g + h;
}
