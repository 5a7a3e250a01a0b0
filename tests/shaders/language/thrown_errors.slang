// buffer 0: i32 1
// expect 0: i32 8 1 102 1 103 1 -1 1 6 50 7 9
RWStructuredBuffer<int> results;
static int next = 0;
void put(int value) { results[next++] = value; }

struct Odd { int value; }
enum Range { Negative }

int halved(int n) throws Odd
{
    if (n % 2 != 0)
        throw Odd(n);
    return n / 2;
}

void require(bool holds) throws Range { if (!holds) throw Range.Negative; }

int quartered(int n) throws Odd { return try halved(try halved(n)); }

void attempt(int n)
{
    defer put(1);
    do
    {
        try require(n >= 0);
        put(2 * try quartered(n));
    }
    catch (error : Odd) { put(100 + error.value - n / 6); }
    catch { put(-1); }
}

interface IStep { int step(int n) throws Odd; }
struct Halve : IStep { int step(int n) throws Odd { return try halved(n); } }
struct Keep : IStep { int step(int n) { return n; } }

int stepped(IStep how, int n)
{
    do { return try how.step(n); } catch { return 50; }
}

[numthreads(1, 1, 1)]
void main()
{
    int one = results[0];
    attempt(16 * one);
    attempt(6 * one);
    attempt(3 * one);
    attempt(-one);
    for (int i = 0; i < 3; i++)
    {
        IStep how = Halve();
        if (i == 2 * one)
            how = Keep();
        put(stepped(how, i == 0 ? 12 : 7));
    }
    int n = 72 * one;
    for (;;)
        do { n = try halved(n); } catch { break; }
    put(n);
}
