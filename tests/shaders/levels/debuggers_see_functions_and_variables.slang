// An inlined function keeps its name, its parameters and the place of its call; a struct keeps its members.
// Outside functions, the assembly gives numbers: 1 is the unit, 25 an inlined call, 21 a block, 10 a struct
// and 26 a variable.
// args: -g
// has: OpExtInstImport "NonSemantic.Shader.DebugInfo.100"
// once: ^%\d+ = OpExtInst +%\d+ +%\d+ 1\b
// has: ^%\d+ = OpExtInst +%\d+ +%\d+ 25\b
// has: ^%\d+ = OpExtInst +%\d+ +%\d+ 21\b
// has: ^%\d+ = OpExtInst +%\d+ +%\d+ 10\b
// has: ^%\d+ = OpExtInst +%\d+ +%\d+ 26\b
// has: ^%\d+ = OpExtInst .* DebugValue\b
// has: OpString "weighted"
// has: OpString "factor"
// has: OpString "heavy"
// expect 0: f32 14
RWStructuredBuffer<float> results;

struct Load { float light; float heavy; }

[ForceInline]
float weighted(Load load, float factor)
{
    float sum = load.light;
    for (int step = 0; step < 2; step++) { sum += load.heavy * factor; }
    return sum;
}

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    Load load = { results[0] + 2, 3 };
    results[0] = weighted(load, 2);
}
