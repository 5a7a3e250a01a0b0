// A matrix's own order holds in a byte-address buffer, alone and in an array, but doesn't reach into a struct.
// has: OpMemberDecorate .* ColMajor
// buffer 1: u32 0
// expect 0: f32 1 2 3 4  1 3 2 4  2 3 3 3
typedef row_major float2x2 Rows;
struct Plain { float2x2 turn; }

struct Source { Rows* rows; bool isSet; }

RWByteAddressBuffer bytes;
StructuredBuffer<Source> sources;

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    Rows rows = float2x2(1, 2, 3, 4);
    bytes.Store(0, rows);
    bytes.Store(16, Plain(rows));
    bytes.Store(32, bytes.Load<Rows>(0)[0][1]);
    bytes.Store(36, bytes.Load<float2x2>(0)[0][1]);
    bytes.Store(40, bytes.Load<Rows[2]>(0)[1][0][1]);
    bytes.Store(44, bytes.Load<Plain>(0).turn[0][1]);
    if (sources[0].isSet) bytes.Store(48, sources[0].rows[1][0][1]);
}
