// buffer 0: u32 0 7 0 1
// expect 0: u32 1 7 0 0
struct Switches { bool first; bool3 rest; }
RWStructuredBuffer<Switches, ScalarDataLayout> switches;

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    switches[0].first = switches[0].rest.x;
    switches[0].rest.z = !switches[0].rest.z;
}
