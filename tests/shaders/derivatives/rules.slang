// Rules that take derivatives from buffers and put them there, with and without a pair of pointers.
// buffer 0: f32 2 3
// expect 0: f32 2 3 4 6 2 3 13 40 12
RWStructuredBuffer<float> cells;

float weight(int index) { return cells[index]; }
[BackwardDerivativeOf(weight)] void weightBackward(int index, float d) { cells[index + 2] += d; }

[Differentiable] float norm()
{
    float sum = 0;
    for (int index = 0; index < 2; index++) sum += weight(index) * weight(index);
    return sum;
}

struct Slice : IDifferentiablePtrType
{
    typealias Differential = Slice;
    int start;

    [ForwardDerivative(skipForward)] Slice skip(int count) { return { start + count }; }
    static DifferentialPtrPair<Slice> skipForward(DifferentialPtrPair<Slice> both, int count)
    {
        return { both.p.skip(count), both.d.skip(count) };
    }
}

[BackwardDerivative(firstBackward)] float first(Slice slice) { return cells[slice.start]; }
void firstBackward(DifferentialPtrPair<Slice> slice, float d) { cells[slice.d.start] += d; }
[Differentiable] float weighed(Slice slice) { return 2 * first(slice) + 3 * first(slice.skip(1)); }

// Its effect happens once, and the rule hands its argument a derivative.
[BackwardDerivative(putBackward)] void put(float value) { cells[6] += value; }
void putBackward(inout DifferentialPair<float> value) { updateDiff(value, 10); }
[Differentiable] void putSquare(float x) { put(x * x + 9); }

// With no forward rule, its body is differentiated.
[BackwardDerivative(cubeBackward)] float cube(float x) { return x * x * x; }
void cubeBackward(inout DifferentialPair<float> x, float d) { x = diffPair(x.p, 3 * x.p * x.p * d); }

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    bwd_diff(norm)(1);
    bwd_diff(weighed)(DifferentialPtrPair<Slice>({ 0 }, { 4 }), 1);
    var x = diffPair(cells[0]);
    bwd_diff(putSquare)(x);
    cells[7] = x.d;
    cells[8] = fwd_diff(cube)(diffPair(cells[0], 1)).d;
}
