// has: OpRayQueryGetIntersectionWorldToObjectKHR
// has: DebugPrintf
#version 460
#extension GL_EXT_ray_query : require
#extension GL_EXT_debug_printf : require
layout(local_size_x = 1) in;
layout(binding = 0) uniform accelerationStructureEXT scene;

void main()
{
    rayQueryEXT query;
    rayQueryInitializeEXT(query, scene, gl_RayFlagsCullOpaqueEXT, 0xff, vec3(0), 0.1, vec3(0, 0, 1), 50);
    while (rayQueryProceedEXT(query))
    {
        if (rayQueryGetIntersectionTypeEXT(query, false) == gl_RayQueryCandidateIntersectionTriangleEXT)
            rayQueryConfirmIntersectionEXT(query);
    }
    vec3 origin = rayQueryGetIntersectionWorldToObjectEXT(query, true) * vec4(0, 0, 0, 1);
    debugPrintfEXT("%f from %v3f", rayQueryGetIntersectionTEXT(query, true), origin);
}
