RWStructuredBuffer<int> results;
static int calls = 0;

int counted() { return ++calls; }
int stored() { results[1] = 1; return 2; }

static const int a = counted(); //~ error has an effect
static const int b = stored(); //~ error has an effect

[numthreads(1, 1, 1)]
void main()
{
    results[0] = a + b;
}
