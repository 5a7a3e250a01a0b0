// args: -zero-initialize -unscoped-enum
// expect 0: i32 1 1 1 7
enum Kind { Plain, Marked = 7 }
struct Tally { int count; }
RWStructuredBuffer<int> results;

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    for (int turn = 0; turn < 3; turn++)
    {
        Tally tally;
        results[turn] = ++tally.count;
    }
    results[3] = int(Marked);
}
