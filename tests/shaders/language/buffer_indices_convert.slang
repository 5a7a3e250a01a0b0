// An index that is no integer converts, as it does for an array.
// expect 0: f32 7 7 3
RWStructuredBuffer<float> results;

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    results[0] = 7;
    results[true] = results[0];
    results[results[0] / 3] = 3; //~ warning may lose information
}
