// once: OpDemoteToHelperInvocation
// once: OpTerminateInvocation
// has: OpGroupNonUniformQuadAnyKHR
#version 450
layout(location = 0) in vec4 p;
layout(location = 0) out vec4 color;

void main()
{
    if (p.x < 0) demote;
    if (p.y < 0) terminateInvocation;
    color = dFdx(p) + vec4(helperInvocationEXT(), subgroupQuadAny(p.z > 0), subgroupQuadAll(p.w > 0), gl_ViewID_OVR);
}
