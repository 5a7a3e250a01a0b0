// device lacks: PositionFetch
// once: OpRayQueryGetIntersectionTriangleVertexPositionsKHR
#version 460
#extension GL_EXT_ray_query : require
#extension GL_EXT_ray_tracing_position_fetch : require
layout(local_size_x = 1) in;
layout(binding = 0) uniform accelerationStructureEXT scene;
layout(binding = 1) buffer Results { vec3 corner; };

void main()
{
    rayQueryEXT query;
    rayQueryInitializeEXT(query, scene, gl_RayFlagsOpaqueEXT, 0xff, vec3(0), 0.1, vec3(0, 0, 1), 50);
    rayQueryProceedEXT(query);
    vec3 corners[3];
    rayQueryGetIntersectionTriangleVertexPositionsEXT(query, true, corners);
    corner = corners[2];
}
