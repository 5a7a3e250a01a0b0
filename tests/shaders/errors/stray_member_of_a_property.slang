interface ISized
{
    property int size
    {
        get;
        struct Extra {} //~ error holds only
    }
}

struct Row : ISized { int size; }

[shader("compute"), numthreads(1, 1, 1)]
void main() {}
