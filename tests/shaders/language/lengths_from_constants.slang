// expect 0: i32 3 5 4 6 8 3 2
RWStructuredBuffer<int> results;
struct Grid { int columns; int rows; }
static const int sizes[] = { 2, 8, 4 };
static const Grid grid = { 3, 2 };
static const int2 tile = int2(4, 2);

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    int a[min(3, 9)], b[max(-7, 5)], c[clamp(9, 1, 4)], d[abs(-6)], e[sizes[1]], f[grid.columns], g[tile.y];
    results[0] = a.getCount();
    results[1] = b.getCount();
    results[2] = c.getCount();
    results[3] = d.getCount();
    results[4] = e.getCount();
    results[5] = f.getCount();
    results[6] = g.getCount();
}
