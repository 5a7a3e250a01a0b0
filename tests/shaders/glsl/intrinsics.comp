#version 460
// expect 0: u32 0xc0000000 4 1 7
// has: OpCapability GroupNonUniform$
// has: OpExecutionMode \S+ MaximallyReconvergesKHR
// has: OpExecutionMode \S+ SignedZeroInfNanPreserve 32
#extension GL_EXT_spirv_intrinsics : require
#extension GL_EXT_maximal_reconvergence : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint results[]; };

spirv_execution_mode(extensions = ["SPV_KHR_float_controls"], capabilities = [4466], 4461, 32);
spirv_instruction(capabilities = [61], id = 204) uint mirrored(uint bits);
spirv_instruction(set = "GLSL.std.450", id = 38) uint smaller(uint a, uint b);
spirv_instruction(id = 81) uint component(uvec2 pair, spirv_literal int index);
spirv_decorate(11, 24) in uvec3 groups;

void main() [[maximally_reconverges]]
{
    results[0] = mirrored(results[0] + 3u);
    results[1] = smaller(results[1] + 4u, 9u);
    results[2] = groups.x * gl_NumWorkGroups.y;
    results[3] = component(uvec2(results[3], 7), 1);
}
