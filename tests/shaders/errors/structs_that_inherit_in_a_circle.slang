interface IShape {}
interface IDrawn {}
extension<T : IShape> T : IDrawn {}

struct Ring : Ring { float radius; } //~ error itself
struct Hen : Egg { int age; } //~ error itself
struct Egg : Hen { int size; }

IDrawn pick(bool is_ring)
{
    if (is_ring) return Ring(); //~ error expected `IDrawn`
    return Hen(); //~ error expected `IDrawn`
}
