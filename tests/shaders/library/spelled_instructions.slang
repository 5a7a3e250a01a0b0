// buffer 1: f32 9
// expect 0: f32 83 3 18 -9
RWStructuredBuffer<float> results;
StructuredBuffer<float> given;

[vk::spirv_instruction(31, "GLSL.std.450")] float root(float x);
[vk::spirv_instruction(129)] float sum(float a, float b);

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    float x = given[0], two = 2, negated;
    results[0] = spirv_asm { %square : $$float = OpFMul $x $x; result : $$float = OpFAdd %square $two };
    results[1] = root(x);
    results[2] = sum(x, x);
    spirv_asm { %value : $$float = OpFNegate $x; OpStore &negated %value };
    results[3] = negated;
}
