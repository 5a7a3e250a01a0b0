// args: -warnings-disable lossy-conversion
// buffer 0: i32 5
// expect 0: i32 10
RWStructuredBuffer<int> results;

[shader("compute"), numthreads(1, 1, 1)]
void main() { results[0] *= 2.5; }
