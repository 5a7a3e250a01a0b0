// has: OpImageSampleDrefImplicitLod
// has: OpImageSparseSampleImplicitLod
// has: OpImageTexelPointer
#version 450
#extension GL_ARB_sparse_texture2 : require
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform sampler2D plain;
layout(binding = 1) uniform isampler1D line;
layout(binding = 2) uniform samplerCubeArray cubes;
layout(binding = 3) uniform sampler2DShadow shadow;
layout(binding = 4) uniform samplerCubeArrayShadow cubeShadows;
layout(binding = 5) uniform texture2D separate[4];
layout(binding = 6) uniform sampler filtering;
layout(binding = 7) uniform samplerShadow comparing;
layout(binding = 8) uniform sampler2DMS samples;
layout(binding = 9) uniform usamplerBuffer texels;
layout(binding = 10, rgba8) uniform imageCubeArray faces;
layout(binding = 11, r32ui) uniform uimage2D counters;
layout(binding = 12, input_attachment_index = 0) uniform subpassInput previous;
layout(location = 0) in vec4 p;
layout(location = 0) out vec4 color;

void main()
{
    ivec2 at = ivec2(gl_FragCoord.xy);
    color = texture(plain, p.xy) + texture(plain, p.xy, 1) + textureLod(cubes, p, 2) + vec4(texture(line, p.x));
    color += textureOffset(plain, p.xy, ivec2(1, -1), 0.5) + textureGrad(plain, p.xy, dFdx(p.xy), dFdyFine(p.xy));
    color += textureProj(plain, p) + textureProjLodOffset(plain, p.xyz, 1, ivec2(2)) + textureGather(plain, p.xy, 2);
    color += texture(shadow, p.xyz) + textureProj(shadow, p) + textureLod(shadow, p.xyz, 0) + texture(cubeShadows, p, 0.5);
    color += textureGather(shadow, p.xy, p.z) + textureGatherOffset(plain, p.xy, at);
    color += texture(sampler2D(separate[nonuniformEXT(at.x)], filtering), p.xy);
    color += texture(sampler2DShadow(separate[0], comparing), p.xyz);
    color += texelFetch(plain, at, 0) + texelFetch(samples, at, gl_SampleID) + vec4(texelFetch(texels, at.x));
    color += texelFetchOffset(plain, at, 1, ivec2(1)) + subpassLoad(previous) + interpolateAtSample(p, 1);
    color.xy += textureSize(plain, 0) + textureSize(shadow, 1) + textureSize(samples) + textureQueryLod(plain, p.xy);
    color.xyz += textureSize(cubes, 0) + imageSize(faces);
    color.x += textureSize(line, 0) + textureSize(texels) + textureQueryLevels(plain) + textureSamples(samples);

    vec4 texel;
    if (sparseTexelsResidentARB(sparseTextureARB(plain, p.xy, texel))) color += texel;
    imageStore(faces, ivec3(at, 7), imageLoad(faces, ivec3(at, 1)));
    color.w += imageAtomicAdd(counters, at, 1) + imageAtomicCompSwap(counters, at, 2u, 3u);
}
