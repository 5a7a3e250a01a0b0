// slangc's values.
// expect 0: i32 97 797364359
[vk::binding(0)] RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    results[0] = getStringHash("a");
    results[1] = getStringHash("aé");
}
