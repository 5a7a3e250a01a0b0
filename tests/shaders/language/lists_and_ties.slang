// buffer 0: i32 0
// expect 0: i32 1 1 2 6  1 2 3  5 5  1 1 2 2  1 2 2 2 2 1  1  1  7  5
RWStructuredBuffer<int> results;
static int next = 0;
void put(int value) { results[next++] = value; }

struct Sized { int2 size; int depth = 5; int layers = 6; }
struct Flat { int2 size; int depth; }
[Flags] enum Bits : int8_t { Low = 0x40, High }

#define ONE 1
int narrow(uint8_t value) { return 1; }
int narrow(float value) { return 2; }
int pick<T>(T value) { return 1; }
int pick<T, let n : int>(T values[n]) { return 2; }
int limit<let n : int>(int value) { return 0; }
void act() { put(7); }

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    Sized sized = { 1, 2 };
    put(sized.size.x); put(sized.size.y); put(sized.depth); put(sized.layers);
    Flat flat = { 1, 2, 3 };
    put(flat.size.x); put(flat.size.y); put(flat.depth);
    float3x2 rows = { float2(1, 2), float2(3, 4), 5 };
    put(int(rows[2].x)); put(int(rows[2].y));
    float2x2 spread = { 1, 2 };
    put(int(spread[0].x)); put(int(spread[0].y)); put(int(spread[1].x)); put(int(spread[1].y));

    put(narrow(1)); put(narrow((1))); put(narrow(1 + 1)); put(narrow((uint)1)); put(narrow(int16_t(1))); put(narrow(ONE));
    int pair[2] = { 0, 0 };
    put(pick(pair));
    put(Bits.High == 0x80);
    let done = act();

    int limit = 0;
    var if : int = 0;
    (int)limit = 1;
    put(limit < 3 ? 5 : limit > (2) ? 6 : 7);
}
