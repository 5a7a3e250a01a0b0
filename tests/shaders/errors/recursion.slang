RWStructuredBuffer<int> results;
int down(int n) { return n > 0 ? down(n - 1) : 0; } //~ error E0315

[shader("compute"), numthreads(1, 1, 1)]
void main() { results[0] = down(results[1]); }
