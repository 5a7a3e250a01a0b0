// args: -DGIVEN=5 -DEMPTY
// expect 0: i32 7 12 5 6 23 1
#include "imported/once.h"
#include "imported/once.h"
#define JOIN(a, b) a##b
#define SUM(first, ...) (first + add(__VA_ARGS__))
#define TWICE(x) \
    (2 * (x))
int add(int a, int b) { return a + b; }
RWStructuredBuffer<int> results;

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    results[0] = JOIN(in, cluded);
    results[1] = TWICE(TWICE(3));
#if defined(GIVEN) && GIVEN > 4 && !defined MISSING
    results[2] = GIVEN EMPTY;
#elif 1
    results[2] = -1;
#endif
    results[3] = SUM(1, 2, 3);
    results[4] = __LINE__;
    results[5] = JOIN(0x, 1);
}
