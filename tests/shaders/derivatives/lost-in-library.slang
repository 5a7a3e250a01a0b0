// The sampler has no derivative in its coordinate.
RWStructuredBuffer<float> cells;
Sampler2D map;
[Differentiable] float curve(float x) { return map.SampleLevel(float2(x), 0).r; } //~ error a derivative is lost here

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    var x = diffPair(cells[0]);
    bwd_diff(curve)(x, 1);
    cells[1] = x.d;
}
