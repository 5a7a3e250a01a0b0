#version 410 core
layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;
in vec2 numbers[];
out float whole;
out vec3 passed;

void emit(int corner)
{
    gl_Position = gl_in[corner].gl_Position;
    gl_PrimitiveID = gl_PrimitiveIDIn + 5;
    passed.xy = numbers[corner];
    passed.z = modf(passed.x + 0.25, whole);
    EmitVertex();
}

void main()
{
    for (int corner = 0; corner < gl_in.length(); corner++) emit(corner);
    EndPrimitive();
}
