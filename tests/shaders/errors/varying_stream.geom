#version 450
layout(points) in;
layout(points, max_vertices = 1) out;

void main()
{
    int stream = gl_PrimitiveIDIn & 1;
    EmitStreamVertex(stream); //~ error a stream's number must be known
}
