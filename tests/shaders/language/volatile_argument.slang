// once: OpLoad
struct Counter { int ticks; };
volatile RWStructuredBuffer<Counter> counters;

int square(Counter counter) { return counter.ticks * counter.ticks; }

[shader("compute"), numthreads(1, 1, 1)]
void main() { counters[1].ticks = square(counters[0]); }
