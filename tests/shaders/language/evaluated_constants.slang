// Vectors, matrices, structs, arrays and the library's functions are evaluated, so each can size an array or label a case.
// A constant may also call the shader's own functions, and then leaves no code behind.
// lacks: OpLoopMerge
// buffer 0: i32 12
// expect 0: i32 6 11 120 5 7 13 1 9
RWStructuredBuffer<int> results;

struct Tile
{
    int2 size;
    int area() { return size.x * size.y; }
}

int factorial(int n)
{
    int product = 1;
    for (int i = 2; i <= n; i++)
        product *= i;
    return product;
}

T twice<T : __BuiltinArithmeticType>(T value) { return value + value; }

static const Tile tile = { int2(1, 2) + 1 };
static const int2x2 turn = { 1, 2, 3, 4 };
static const int orders = factorial(twice(tile.area()) - 7);
static const int primes[] = { 2, 3, 5, 7 };

[numthreads(1, 1, 1)]
void main()
{
    int a[tile.size.x * tile.size.y];
    int b[mul(turn, int2(1, 2)).y];
    int d[primes[tile.size.x]];
    int e[max(tile.size.yx, int2(7, 0)).x];
    int f[dot(tile.size, tile.size)];
    int g[int(length(float2(3, 4))) + countbits(15u)];
    int chosen = 0;
    switch (results[0])
    {
    case primes[2] + primes[3]: chosen = 1; break;
    }
    results[0] = a.getCount();
    results[1] = b.getCount();
    results[2] = orders;
    results[3] = d.getCount();
    results[4] = e.getCount();
    results[5] = f.getCount();
    results[6] = chosen;
    results[7] = g.getCount();
}
