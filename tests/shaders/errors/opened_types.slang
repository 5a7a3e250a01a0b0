// An interface's value only fits with what is made from it.

interface IShape
{
    associatedtype Key;
    Key key();
    bool opens(Key key);
    This grown();
    bool holds(This other);
}

bool nests<T : IShape>(T outer, T inner) { return outer.holds(inner); }

bool compare(IShape first, IShape second)
{
    let larger = first.grown();
    bool fine = first.holds(first) && larger.holds(first) && first.opens(larger.key()) && nests(first, larger);
    return first.holds(second) //~ error nothing says that this has the type
        || second.opens(first.key()) //~ error nothing says that this has the type
        || nests(first, second); //~ error nothing says that this has the type
}

interface IProbe
{
    void fill(out int total);
    float along(float3 direction);
    float4 colour();
    void scale(float factor);
}

struct Probe : IProbe
{
    void fill(int total) {} //~ error isn't passed back
    float along(float2 direction) { return 0; } //~ error has no room for
    float4 colour() { return 0; }
    void scale(int factor) {} //~ warning may lose information
}

int tied(int8_t) { return 1; }
int tied(uint16_t) { return 2; }

[shader("compute")]
[numthreads(1, 1, 1)]
void main()
{
    tied(float(1)); //~ error ambiguous
}
