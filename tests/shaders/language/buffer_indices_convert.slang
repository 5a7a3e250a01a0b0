// For reading, an index that is no integer converts, as it does for an array.
// expect 0: f32 7 7 3
RWStructuredBuffer<float> results;

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    results[0] = 7;
    results[1] = results[0.5]; //~ warning may lose information
    results[2] = results[results[0] / 4] - 4; //~ warning may lose information
}
