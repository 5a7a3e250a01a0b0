// An interface's value gets a field for each type that reaches it, even one that only a dispatch leads to.
// after: existentials
RWStructuredBuffer<int> cells;

interface IStep { IStep next(); }
struct First : IStep { IStep next() { return Last(2); } }
struct Last : IStep
{
    int count;
    IStep next() { return this; }
}

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    IStep step = First();
    cells[0] = int(step.next() is Last);
}
