#version 410 core
out Corner { vec3 tint; } corner;
out float unused;

void main()
{
    gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1);
    corner.tint = vec3(gl_VertexID + 1);
    unused = 0;
}
