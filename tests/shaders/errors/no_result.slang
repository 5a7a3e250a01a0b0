RWStructuredBuffer<int> results;

int side(int x) //~ warning can reach its end //~ error without a result
{
    if (x > 0) return 1;
}

[shader("compute"), numthreads(1, 1, 1)]
void main() { results[0] = side(results[1]); }
