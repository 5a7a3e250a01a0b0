// Differentials that are derived, written by hand, optional, in tuples and behind interfaces.
// buffer 0: f32 3 1
// expect 0: f32 3 1 12 2 12 0 6 9 5 7 4 11 27
RWStructuredBuffer<float> cells;

struct Spring : IDifferentiable { float stretch; no_diff float stiffness; int id; }
[Differentiable] float energy(Spring spring) { return spring.stiffness * spring.stretch * spring.stretch; }
[Differentiable] float stiffnessOf(float x) { return Spring(1, detach(x), 0).stiffness + 2 * x; }

struct Drift : IDifferentiable { float speed; }
struct Boat : IDifferentiable { typealias Differential = Drift; int crew; [DerivativeMember(Drift.speed)] float place; }
[Differentiable] Boat sail(Boat boat) { boat.place *= boat.crew; return boat; }

[Differentiable] float squareOrOne(Optional<float> x) { return x.hasValue ? x.value * x.value : 1; }
[Differentiable] float product(Tuple<float, float2> both) { return both._0 * both._0 * both._1.y; }

interface IGlow : IDifferentiable { [Differentiable] float at(float distance); }
struct Bulb : IGlow { float power; [Differentiable] float at(float distance) { return power * distance; } }
struct Tube : IGlow { int parts; float power; [Differentiable] float at(float distance) { return power + parts * distance; } }
[Differentiable] float lit(float x, uint kind)
{
    IGlow glow = createDynamicObject<IGlow>(0, 0.0);
    if (kind == 1) glow = Tube(2, x * x);
    if (kind == 2) glow = Bulb(x * x);
    return glow.at(x) + (kind == 1 ? x * 3 : 0);
}

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    let x = cells[0];
    var spring = diffPair(Spring(x, 2, 7));
    bwd_diff(energy)(spring, 1);
    cells[2] = spring.d.stretch;
    cells[3] = fwd_diff(stiffnessOf)(diffPair(x, 1)).d;
    cells[4] = fwd_diff(sail)(diffPair(Boat(4, 1), Drift(x))).d.speed;

    cells[5] = fwd_diff(squareOrOne)(diffPair<Optional<float>>(x, none)).d;
    var maybe = diffPair<Optional<float>>(x);
    bwd_diff(squareOrOne)(maybe, 1);
    cells[6] = maybe.d.value;
    var both = diffPair(makeTuple(x, float2(1, 2)));
    bwd_diff(product)(both, 1);
    cells[7] = both.d._1.y;

    cells[8] = Spring.dadd({ 2 }, { x }).stretch;
    cells[9] = Boat.dadd(Boat.dzero(), Boat.dmul(2.0, Drift(3.5))).speed;
    cells[10] = float.dadd(float.dzero(), 4);
    var place = diffPair(x);
    bwd_diff(lit)(place, uint(cells[1]), 1);
    cells[11] = place.d;
    cells[12] = fwd_diff(lit)(diffPair(x, 1), uint(cells[1]) + 1).d;
}
