// A header is skipped only when its guard leaves nothing of it. Two files with the same text are still two files.
// args: -DGIVEN=3 -DDROPPED=1 -DTWICE(x)=2*x -DLATER=GIVEN+1
// expect 0: i32 22112 6 4
RWStructuredBuffer<int> results;

#undef DROPPED
#ifdef DROPPED
#error the macro is still defined
#endif

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    int count = 0;
#include "imported/guarded.h"
#include "imported/guarded.h"
#undef GUARDED
#include "imported/../imported/guarded.h"
#include "imported/half_guarded.h"
#include "imported/half_guarded.h"
#include "imported/twice_guarded.h"
#include "imported/twice_guarded.h"
#include "imported/counted_once.h"
#include "./imported/../imported/counted_once.h"
#include "imported/counted_once_too.h"
    results[0] = count;
    results[1] = TWICE(GIVEN);
    results[2] = LATER;
}
