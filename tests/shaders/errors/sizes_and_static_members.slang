static const int2 PAIR = 3;
static const float3x3 TURN = 3;

struct Ring<let size : int>
{
    static const inout uint SLOTS = 8; //~ error `inout` doesn't apply
}

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    Ring<PAIR> ring; //~ error integer
    int cells[TURN]; //~ error integer
}
