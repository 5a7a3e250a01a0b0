#version 460
// args: imported/tiles.task imported/tiles.mesh
// pixel 1 1: f32 0.5 2 3 1
// lacks: PointSize|ClipDistance
#extension GL_EXT_mesh_shader : require
layout(location = 0) in Corner { float shade; } corner;
layout(location = 1) perprimitiveEXT in vec2 tags;
layout(location = 0) out vec4 colour;

void main() { colour = vec4(corner.shade, tags, 1); }
