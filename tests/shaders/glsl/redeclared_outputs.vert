#version 450
// once: BuiltIn Position
// once: ColMajor
layout(binding = 0) uniform Camera { mat4 view; };
layout(location = 0) in vec4 position;
out gl_PerVertex { vec4 gl_Position; };

void main() { gl_Position = view * position; }
