// expect 0: i32 1 1 1 6 0 8 11 1
RWStructuredBuffer<int> results;
#define TEXT(x) #x
#define SUM(first, ...) sum(first, ## __VA_ARGS__)
#define NOTHING() 0
#define twice(x) (2 * (x))
static const int twice = 4;
int sum(int a, int b = 0, int c = 0) { return a + b + c; }

// The next constant is the number of its line.
static const int line_ = __LINE__;

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
#if (0 ? 5 : ~0) == -1 && +3 > 2 && 2 >= 2 && !(0 && 1)
    results[0] = 1;
#endif
    results[1] = int(getStringHash(TEXT(a + b)) == getStringHash("a + b"));
    results[2] = SUM(1);
    results[3] = SUM(1, 2, 3);
    results[4] = NOTHING();
    results[5] = twice(twice);
    results[6] = line_;
    results[7] = int(getStringHash(R"x(a\b)x") == getStringHash("a\\\x62"));
}
