// expect 0: i32 32 64 -8 8 65535
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Results { int results[]; };

void main()
{
    int targets[gl_MaxDrawBuffers];
    int depth[gl_MaxComputeWorkGroupSize.z];
    results[0] = targets.length();
    results[1] = depth.length();
    results[2] = gl_MinProgramTexelOffset;
    results[3] = gl_MaxClipDistances;
    results[4] = gl_MaxComputeWorkGroupCount.x;
}
