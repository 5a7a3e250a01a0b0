struct Ring { Ring next; } //~ error contains itself
static Texture2D scratch; //~ error can't hold a resource
groupshared int ready = 1; //~ error can't have an initial value
uniform int given;
static const int doubled = 2 * given; //~ error known at compile time
Buffer untyped; //~ error generic argument
[Flags] struct NotAnEnum {} //~ error doesn't apply

struct Secret {}
public struct Pair<T> {}
public typealias Leak = Pair<Secret>; //~ error but uses `Secret`
public struct Mixed { internal int a; public int b = 0; }
struct Bound { int index; Texture2D texture; }

interface ITagged<T> { static const float weight; } //~ error must be an integer
void early<A : ITagged<B>, B>() {} //~ error before it is declared
struct Lone { override void run() {} } //~ error no base has
struct Cell { property int value { get { return 0; } set(float v) {} } } //~ error property's type

void defaults(out int a = 1) { a = 0; } //~ error can't have a default
void order(int a = 1, int b) {} //~ error needs a default
void pointer(const int* p) {} //~ error `const` before
func modern(a : int) { a = 1; } //~ error is constant
void fill(out float x) { x = 0; }
int fixed(constexpr int x) { return x; }

[WaveSize(3)] //~ error power of two
[numthreads(1, 1, 1)]
[numthreads(2, 1, 1)] //~ error given twice
void body(uniform int n)
{
    groupshared int local; //~ error doesn't apply to a local
    int whole;
    fill(whole); //~ error argument 1
    fixed(n); //~ error `constexpr`
    Mixed mixed = { 1, 2 }; //~ error too many
    Bound bound = {}; //~ error has no default
    let mixedUp = (int x) => { if (x > 0) return 1; return 2.0; }; //~ error this lambda returns
}
