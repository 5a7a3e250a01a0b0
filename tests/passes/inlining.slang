// A function that takes a resource is inlined at once. One that is only small waits for the optimiser.
// after: inline_needed inline_small
RWStructuredBuffer<int> cells;

int first(RWStructuredBuffer<int> from) { return from[0]; }
int twice(int x) { return x + x; }

[shader("compute"), numthreads(1, 1, 1)]
void main() { cells[1] = twice(first(cells)); }
