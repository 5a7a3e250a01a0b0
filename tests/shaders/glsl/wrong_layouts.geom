#version 450
layout(triangles) in;
layout(lines) in; //~ error contradicts
layout(quads) in; //~ error doesn't apply to the inputs of a geometry shader
layout(points) out;

void main() {} //~ error max_vertices
