// Extensions for any type that conforms, which ask about one another, and one whose pattern no value has.
// expect 0: i32 9 3 2
RWStructuredBuffer<int> cells;

#define STEP(FROM, TO) interface TO {} extension<T : FROM> T : TO {}
interface IFirst {}
STEP(IK, IL) STEP(IJ, IK) STEP(II, IJ) STEP(IH, II) STEP(IG, IH) STEP(IF, IG)
STEP(IE, IF) STEP(ID, IE) STEP(IC, ID) STEP(IB, IC) STEP(IA, IB) STEP(IFirst, IA)
struct Start : IFirst {}
int last<T : IL>(T value) { return 9; }
int through<T : IFirst>(T value) { return last(value); }

extension<S, let N : int, T : ICounted<S, N>> T { static int count() { return N; } }
interface ICounted<S, let N : int> {}
struct Three : ICounted<float, 3> {}

struct Unknown {}
struct Choice<T> {}
extension Choice<vector<Unknown, 0>> { static int size() { return 0; } }
extension<T> Choice<vector<T, 2>> where vector<T, 2> : ITexelElement
{
    typealias Map = Texture2D<vector<T, 2>>;
    static int size() { return 2; }
}

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    cells[0] = through(Start());
    cells[1] = Three.count();
    cells[2] = Choice<float2>.size();
}
