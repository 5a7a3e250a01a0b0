#version 450
// has: OpExecutionMode \S+ Xfb
// once: Offset 0
// once: Offset 16
// once: Offset 28
// once: Offset 8
// has: XfbStride 32
// once: XfbBuffer 1
// once: XfbStride 64
// once: Stream 1
layout(points) in;
layout(points, max_vertices = 2) out;
out gl_PerVertex { layout(xfb_offset = 0) vec4 gl_Position; };
layout(location = 0, xfb_offset = 16) out Particle { vec3 speed; float age; };
layout(location = 2) out float plain;
layout(xfb_buffer = 1, xfb_stride = 64, stream = 1) out;
layout(location = 3, xfb_offset = 8) out vec2 spark;

void main()
{
    gl_Position = gl_in[0].gl_Position;
    speed = vec3(1);
    age = plain = 2;
    EmitStreamVertex(0);
    spark = vec2(3);
    EmitStreamVertex(1);
}
