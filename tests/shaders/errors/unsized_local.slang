struct List { int count; int items[]; }
RWStructuredBuffer<int> results;

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    List list; //~ error without a size
    list.items[results[0]] = 1;
    results[0] = list.items[0];
}
