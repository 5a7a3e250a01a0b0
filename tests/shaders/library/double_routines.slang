// Generic code reaches them too. Each is one function, whatever the number of calls, and needs no 64-bit integers.
// once: OpName %\d+ "__doubleExp"
// lacks: Int64|OpExtInst .* Exp
// buffer 1: f32 100 200
// expect 0: f32 2.6881171 7.2259738 2.6881171
[vk::binding(0)] RWStructuredBuffer<float> results;
[vk::binding(1)] StructuredBuffer<float> given;

T grown<T : __BuiltinFloatingPointType>(T x) { return exp(x); }

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    let all = exp(double2x2(given[0], given[1], 0, 0));
    results[0] = float(all[0][0] / 1e43l);
    results[1] = float(all[0][1] / 1e86l);
    results[2] = float(grown(double(given[0])) / 1e43l);
}
