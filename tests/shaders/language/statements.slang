// buffer 0: i32 1
// expect 0: i32 1 110 25 3 1 12
RWStructuredBuffer<int> results;
static int calls = 0;
bool counted(bool answer) { calls++; return answer; }

int firstOver(int limit)
{
    for (int i = 0;; i++)
        for (int j = 0; j < 2; j++)
            if (i * i + j > limit) return i;
}

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    int one = results[0], total = 0;
    switch (one)
    {
    case 0: total += 1;
    case 1: total += 10;
    default: total += 100; break;
    case 3: total += 1000;
    }
    results[1] = total;
    int odd = 0, i = 0;
    do { if (++i % 2 == 0) continue; odd += i; } while (i < 9 * one);
    results[2] = odd;
    results[3] = firstOver(5 * one);
    if (counted(one == 0) && counted(true)) calls += 10;
    results[4] = calls;
    { defer results[5] *= 4; results[5] = 3; }
}
