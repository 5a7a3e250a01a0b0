// expect 0: i32 13 6
RWStructuredBuffer<int> results;

int twice() { return 2 * middle; }
static int first = twice() + 1;
static int middle = Settings.last + 1;
struct Settings { static int last = 5; }

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    results[0] = first;
    results[1] = middle;
}
