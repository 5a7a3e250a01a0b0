// Each extension asks what a type conforms to, and adds to that. Trying them in every order would never end.
// buffer 0: i32 0
// expect 0: i32 9

interface IStep<let N : int> {}
interface IStart { int get(); }
extension<T : IStep<13>> T : IStep<14> {}
extension<T : IStep<12>> T : IStep<13> {}
extension<T : IStep<11>> T : IStep<12> {}
extension<T : IStep<10>> T : IStep<11> {}
extension<T : IStep<9>> T : IStep<10> {}
extension<T : IStep<8>> T : IStep<9> {}
extension<T : IStep<7>> T : IStep<8> {}
extension<T : IStep<6>> T : IStep<7> {}
extension<T : IStep<5>> T : IStep<6> {}
extension<T : IStep<4>> T : IStep<5> {}
extension<T : IStep<3>> T : IStep<4> {}
extension<T : IStep<2>> T : IStep<3> {}
extension<T : IStep<1>> T : IStep<2> {}
extension<T : IStep<0>> T : IStep<1> {}
extension<T : IStart> T : IStep<0> {}
extension<T : IStep<14>> T { int last() { return 4; } }

struct Walker : IStart { int get() { return 5; } }
int walk<T : IStart>(T walker) { return walker.get() + walker.last(); }
RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main() { results[0] = walk(Walker()); }
