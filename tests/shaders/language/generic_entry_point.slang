// args: -entry fill<Squares> -specialize shapes::Doubled<Squares> -specialize 2+1 -disable-short-circuit
// expect 0: i32 0 3 12 0 1
// has: LocalSize 3 1 1
module generic_entry_point;

RWStructuredBuffer<int> results;

interface ISeries { static int term(int n); }
struct Squares : ISeries { static int term(int n) { return n * n; } }
namespace shapes { struct Doubled<S : ISeries> : ISeries { static int term(int n) { return 2 * S.term(n); } } }

type_param Extra : ISeries;

[numthreads(count, 1, 1)]
void fill<S : ISeries, let count : int>(uint index : SV_GroupIndex)
{
    results[index] = S.term(index) + Extra.term(index);
    if (index == 0)
        bool unused = index > 0 && results[4]++ > 0;
}
