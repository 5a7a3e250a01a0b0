#ifndef HALF_GUARDED
#define HALF_GUARDED
count += 10;
#else
count += 100;
#endif
