// buffer 1: i32 5
// expect 0: i32 6 7 8 23 1
// differs in: HLSL, which has a case of its own
RWStructuredBuffer<int> results;
StructuredBuffer<int> given;

int ticket()
{
    static int next = given[0];
    return ++next;
}

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    for (int i = 0; i < 3; i++) results[i] = ticket();
    int found = 0, rounds = 0;
search:
    for (int row = 0; row < given[0]; row++)
    {
        for (int column = 0; column < given[0]; column++)
        {
            found = 10 * row + column;
            switch (found) { case 23: break search; default: break; }
        }
    }
    __target_switch
    {
    case hlsl: rounds = 100; break;
    case spirv: rounds++; if (given[0] > 0) break; rounds++;
    }
    results[3] = found;
    results[4] = rounds;
}
