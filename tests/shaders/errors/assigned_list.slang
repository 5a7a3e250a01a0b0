void take(int x) {}

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    take({ 1 } = 2); //~ error type of this list
}
