// has: BuiltIn BaseInstance
// has: BuiltIn PointSize
// lacks: BuiltIn BaseVertex
#version 330

void main()
{
    gl_Position = vec4(gl_VertexID, gl_InstanceID, 0, 1);
    gl_Position.y = -gl_Position.y;
    gl_PointSize = 2;
}
