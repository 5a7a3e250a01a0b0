// A signed `%` has the dividend's sign, without the instructions that Vulkan leaves undefined for negative numbers.
// lacks: SRem|SMod
// buffer 1: i32 -7 3 7 -3
// expect 0: i32 -1 1 -1 -1 1 -1 -3 -1 2   2 -2 -1 1 2 0 2
[vk::binding(0)] RWStructuredBuffer<int> results;
[vk::binding(1)] StructuredBuffer<int> given;
[vk::constant_id(0)] const int shift = -7;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    results[0] = given[0] % given[1];
    results[1] = given[2] % given[3];
    results[2] = int(int64_t(given[0]) % int64_t(given[3]));
    let pair = int2(given[0], given[2]) % 3;
    results[3] = pair.x;
    results[4] = pair.y;
    results[5] = int16_t(given[0]) % int16_t(2);
    results[6] = given[0];
    results[6] %= 4;
    results[7] = shift % 3;
    int sized[shift % 3 + 3];
    results[8] = sized.getCount();

    results[9] = __glslRemainder(given[0], given[1]);
    results[10] = __glslRemainder(given[2], given[3]);
    results[11] = __glslRemainder(int2(given[0]), int2(given[3])).y;
    results[12] = __glslRemainder(given[0], 4);
    results[13] = __glslRemainder(given[0], 3);
    results[14] = __glslRemainder(given[1], given[3]);
    results[15] = __glslRemainder(shift, 3);
}
