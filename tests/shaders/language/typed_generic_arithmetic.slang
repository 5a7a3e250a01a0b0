// expect 0: u32 7 2 0 15 0 1 2 0
RWStructuredBuffer<int> results;

int number<let n : int>() { return n; }

void fill<let u : uint, let i : int>()
{
    results[0] = number<((u - 5u) >> 29)>();
    results[1] = number<((u - 5u) < 3u ? 1 : 2)>();
    results[2] = number<((i * 1664525 + 1013904223) % 7)>();
    results[3] = number<((~u) >> 28)>();
    results[5] = number<(u - 3u == 0xffffffffu ? 1 : 2)>();
    results[6] = number<((i * 65536 * 65536) ? 1 : 2)>();
    results[7] = number<(int(int64_t(u - 5u) >> 32))>();
}

static const int64_t clamped = clamp(9007199254740993ll, 0ll, 9007199254740992ll);

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    fill<2, 30000>();
    results[4] = int(clamped & 3);
}
