// Settling `Part.Unit` asks for the constraint again, in more than one way.
interface IPart
{
    associatedtype Unit;
    Unit size();
}

interface IWhole
{
    associatedtype Part : IPart where Part.Unit[3] == float; //~ error nests too deeply
    Part first();
}

float measure<W : IWhole>(W whole) { return whole.first().size(); } //~ error found `W.Part.Unit`

[shader("compute"), numthreads(1, 1, 1)]
void main() {}
