struct Unknown {}
struct Box<T> { T held; } //~ error needs a scalar type
RWStructuredBuffer<Box<vector<Unknown, 2>>> boxes;
[shader("compute")] [numthreads(1, 1, 1)] void main() {}
