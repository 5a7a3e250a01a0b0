// A constant that only the device can compute is set once, at the start, and before the variables that need it.
// buffer 0: i32 5
// expect 0: i32 100 6 12 7
RWStructuredBuffer<int> results;

int read() { return results[0]; }

static int later = first + 1;
static const int doubled = first * 2;
static const int first = read() + 1;

[numthreads(1, 1, 1)]
void main()
{
    results[0] = 100;
    results[1] = first;
    results[2] = doubled;
    results[3] = later;
}
