// A comment may come before the guard.
#ifndef GUARDED
#define GUARDED
#if 0
#else
count += 1;
#endif
#endif
