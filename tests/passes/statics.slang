// A static that only the entry point uses becomes a value, and one that a function uses too stays.
// args: -O0
// after: statics split_uniforms
RWStructuredBuffer<int> cells;
static int own = 1;
static int total = 2;

void add() { total += cells[0]; }

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    own += 3;
    add();
    cells[0] = own + total;
}
