void take(int x) {}

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    take({ 1 } = 2); //~ error can't be assigned to //~ error can't call
}
