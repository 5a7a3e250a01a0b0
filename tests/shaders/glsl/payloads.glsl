#version 460
// has: OpEntryPoint ClosestHitKHR
// twice: OpTraceRayKHR
// once: OpVariable .* RayPayloadKHR
// has: OpExecuteCallableKHR
// has: BuiltIn InstanceId
// has: OpVariable .* ShaderRecordBufferKHR
#pragma shader_stage(closesthit)
#extension GL_EXT_ray_tracing : require
const int SHADOW = 1;
layout(binding = 0) uniform accelerationStructureEXT scene;
layout(location = 0) rayPayloadInEXT Found { vec3 colour; int depth; } found;
layout(location = SHADOW) rayPayloadEXT bool isLit;
layout(location = 0) callableDataEXT float power;
layout(shaderRecordEXT) buffer Record { vec3 tint; };
hitAttributeEXT vec2 weights;

void main()
{
    vec3 place = gl_WorldRayOriginEXT + gl_HitTEXT * gl_WorldRayDirectionEXT;
    traceRayEXT(scene, gl_RayFlagsOpaqueEXT, 0xff, 0, 0, 1, place, 0.1, vec3(0, 1, 0), 9.0, SHADOW);
    executeCallableEXT(gl_InstanceID, 0);
    if (found.depth++ < 2) traceRayEXT(scene, 0, 0xff, 0, 0, 0, place, 0.1, gl_ObjectToWorldEXT[1], 9.0, 0);
    found.colour += isLit ? tint * power * weights.x : vec3(0);
}
