#ifndef FIRST_PART
#define FIRST_PART
#endif
#ifndef SECOND_PART
count += 1000;
#endif
