#version 330
uniform mat4 camera;
in vec3 place;
void main() { gl_Position = camera * place; } //~ error as many columns as the right has rows
