#version 330 core
// A block goes by its own name, which OpenGL's linker takes for the variable's.
uniform float gain;
uniform gain { vec4 shift; } camera; //~ error declared in two different ways

void main()
{
    gl_Position = camera.shift * gain;
}
