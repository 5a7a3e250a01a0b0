// buffer 0: i32 -7
// expect 0: i32 -3 5 8 1 2 11 7
RWStructuredBuffer<int> results;
static int reads = 0;

struct Packed { uint low : 3; }
struct Doubler { int held; property int value { get { reads++; return held * 2; } set { held = newValue + 1; } } }
struct Shifted { int2 held; property int2 value { get { return held + 1; } set { held = newValue * 2; } } }

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    results[0] /= 2u;
    Packed packed = {};
    results[1] = (packed.low = 13);
    Doubler doubler = { 0 };
    doubler.value = 1, doubler.value = 2;
    results[2] = (doubler.value = 3);
    results[3] = reads;
    doubler.value += 1;
    results[4] = reads;
    results[5] = (doubler.value += -9);
    Shifted shifted = { 0 };
    results[6] = (shifted.value.x = 3);
}
