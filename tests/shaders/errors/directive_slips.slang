#define TWICE(x, x) x //~ error have one name
#define QUOTE(x) #y //~ error must be followed
#ifdef FAST && SMALL //~ error ends before this
#else if SLOW //~ error ends before this
#endif
