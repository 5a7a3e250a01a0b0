// expect 0: i32 7 3 9 5 2 1 12 97 10
RWStructuredBuffer<int> results;
typedef struct { int low, high; } Span;
typedef int Triple[3];
typedef unsigned int Word;
static struct Origin { int at; } origin = { 5 };
enum { Off, On };

int first(void) { return 7; }
int second(int, int b) { return b; }

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    struct Local { int value; };
    typedef Local Renamed;
    Span span = { 1, 3 };
    Triple triple = { 7, 8, 9 };
    Renamed local = { 2 };
    Word word = -1;
    int steps = 11;
    results[0] = first();
    results[1] = second(0, span.high);
    results[2] = triple[2];
    results[3] = origin.at;
    results[4] = local.value;
    results[5] = word >> 31;
    results[6] = (--steps, steps += 2, +steps);
    results[7] = 'a';
    results[8] = int(0x1.4p3);
}
