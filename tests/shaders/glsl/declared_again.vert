#version 450
// has: OpConstant .* 3$
// has: BuiltIn ClipDistance
// has: Invariant
// lacks: BuiltIn PointSize
// lacks: ImplicitLod
out gl_PerVertex { invariant vec4 gl_Position; float gl_PointSize; float gl_ClipDistance[]; };
layout(binding = 0) uniform sampler2D heights;
layout(binding = 0) uniform Plane { vec4 plane; }; //~ warning gets a free binding

void main()
{
    gl_Position = textureOffset(heights, plane.xy, ivec2(1));
    gl_ClipDistance[0] = gl_ClipDistance[1] = gl_ClipDistance[2] = dot(plane, gl_Position);
}
