#version 330
void main()
{
    gl_Position = vec4(1.0); //~ error not an output of a fragment shader
}
