// device lacks: ExpectAssume
// has: OpAssumeTrueKHR
// has: OpExpectKHR
// has: OpReadClockKHR
#version 450
#extension GL_ARB_gpu_shader_int64 : require
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { uint64_t start; uvec2 end; int count; };

void main()
{
    start = clockRealtimeEXT();
    assumeEXT(count >= 0);
    if (expectEXT(count, 0) != 0) end = clockRealtime2x32EXT();
}
