struct Tail { int count; int items[]; }
struct Early { Tail tail; int after; } //~ error is not last
struct Many { Tail tails[2]; } //~ error an array of `Tail`
struct Ragged { int rows[2][]; } //~ error an array of `int[]`
static Tail kept; //~ error only a buffer

struct Box<T> { T held; }
struct Outer { Box<Inner> box; }
struct Inner { Box<Inner> again; } //~ error contains itself
struct Chain
{
    Optional<Chain> next; //~ error contains itself
}
