#version 460
#extension GL_EXT_ray_tracing : require
layout(binding = 0) uniform accelerationStructureEXT scene;
layout(location = 0) rayPayloadEXT vec3 colour;
hitAttributeEXT vec2 weights;

void main()
{
    traceRayEXT(scene, 0, 0xff, 0, 0, 0, vec3(0), 0.1, vec3(1), 9.0, 3); //~ error no `rayPayloadEXT` has the location 3
    weights = vec2(0); //~ error can't be assigned to
}
