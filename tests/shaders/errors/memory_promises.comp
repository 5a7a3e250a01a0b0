#version 460

layout(binding = 0) readonly buffer Table { float weights[]; } tables[2];
layout(binding = 1) buffer Mixed { readonly uint total; uint spare; };
layout(binding = 2, r32ui) readonly uniform uimage2D counts;
layout(binding = 3, r32ui) writeonly uniform uimage2D marks;
layout(buffer_reference) readonly buffer Link { float next; };

void clear(uimage2D image) { imageStore(image, ivec2(0), uvec4(0)); }
uint peek(readonly uimage2D image) { return imageLoad(image, ivec2(0)).x; }

void main()
{
    tables[1].weights[0] += 1; //~ error it is `readonly`
    atomicAdd(total, 1u); //~ error `readonly`
    spare = peek(counts) + imageSize(marks).x;
    imageAtomicAdd(counts, ivec2(0), 1u); //~ error may write it
    clear(counts); //~ error may write it
    spare = imageLoad(marks, ivec2(0)).x; //~ error may read it
    Link(uvec2(spare)).next = 1; //~ error `readonly`
}
