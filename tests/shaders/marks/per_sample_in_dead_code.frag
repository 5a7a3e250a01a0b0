// Any static use asks for sample shading (GLSL 4.60, section 7.1.5).
// once: BuiltIn SampleId
// lacks: SamplePosition
#version 460
layout(location = 0) out vec4 colour;
const bool tinted = false;
void main() { colour = tinted ? vec4(gl_SampleID) : vec4(1); }
