// buffer 1: u32 5 1
// expect 0: u32 12 2 6 5 8 9 4 3 49 2
struct Tally
{
    uint sum, count;
    static const uint start;

    void addTwice(uint a, uint b) { add(a); add(b); }
    void add(uint value = 1);
    uint addAndTell(uint value) { add(value); return sum; }
    uint mean() const { return sum / count; }
    static uint doubled(uint value);
};

static const uint Tally::start = 4;
void Tally::add(uint value) { sum += value; count++; }
uint Tally::doubled(uint value) { return 2 * value; }

namespace outer { uint three(); }
uint outer::three() { return 3; }

struct Squares { uint operator[](uint index) { return index * index; } };
static const Squares squares;

RWStructuredBuffer<uint> results : register(u0);
RWStructuredBuffer<Tally> kept : register(u1);
static const Tally fixed = { 1, 1 };

[numthreads(1, 1, 1)]
void main()
{
    Tally tally = (Tally)0;
    tally.addTwice(5, 7);
    results[0] = tally.sum;
    results[1] = tally.count;
    results[2] = tally.mean();
    // A constant's method changes a copy.
    results[3] = fixed.addAndTell(3) + fixed.sum;
    results[4] = Tally::doubled(4);
    kept[0].addTwice(1, 2);
    kept[0].add();
    results[5] = kept[0].sum;
    results[6] = Tally::start;
    results[7] = outer::three();
    results[8] = squares[7];
    uint const two = 2;
    results[9] = two;
}
