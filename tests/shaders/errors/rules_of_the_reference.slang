interface IShape { static const int sides; int area(); }
struct Square : IShape { static const int sides = 4; int area() { return 1; } }
struct Blob : IShape { static int sides = 0; int area() { return 1; } } //~ error no such `static const`
export struct Chosen : IShape = int; //~ error doesn't conform
extension<T> T { int one() { return 1; } } //~ error every type
extension Square { __init() {} } //~ error without parameters
struct Fixed { const int id; __init() { id = 1; } } //~ error can't be assigned
struct Hides { private struct Part {} } //~ error can't be `private`
struct Wide { static int bits : 2; } //~ error only a field
struct Sized<let size : int2> {} //~ error must be an integer
[UnscopedEnum] enum class Side { Left } //~ error can't be `[UnscopedEnum]`
typedef const int Frozen; //~ error belong to a variable
[vk::constant_id(0)] static int level = 1; //~ error can't be `static`
static int counter = 0;
extern static int shared_count; //~ error must be `const`
static const int first = counter; //~ error known at compile time
[raypayload] struct Hit { float depth; } //~ error which stages

int later();
float later() { return 1; } //~ error another result
void bounded<let n : int>() where n : IShape {} //~ error this is a value
[NoDiscard] void act() {} //~ error has none

[__AttributeUsage(_AttributeTargets.Var)] struct RangeAttribute { int most; }
[Range("ten")] int volume; //~ error expected `int`

[require(sm_9_9)] void future() {} //~ error no capability
[require(vertex, fragment)] void both() {} //~ error no target or stage
[require(fragment)] void shade() {}

namespace day { struct Sky {} }
namespace night { struct Sky {} }
using namespace day;
using namespace night;

[shader("compute"), numthreads(1, 1, 1)]
void main() //~ error requires another stage
{
    shade();
    Sky sky; //~ error ambiguous
    bool isBlob = Square() is Blob; //~ error is never
    isBlob++; //~ error doesn't apply
    float whole = 1f; //~ error floating-point number
    SamplerState filter = {}; //~ error has no default
    int placed : register(t0); //~ error no meaning
    counter < 2; //~ error result of this `<`
    counter * 2; //~ warning result of this `*`
    const int size = 2;
    int pair[size];
    pair[size] = 1; //~ error is outside
    struct Local {}
    struct Local {} //~ error defined twice
    __target_switch { case sprv: return; default: return; } //~ error name of a target
}
