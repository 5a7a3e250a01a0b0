// Small floats are stored as they are, and converted by way of `float`.
// device lacks: shaderBFloat16Type
// has: OpTypeFloat 16 BFloat16KHR
// has: OpTypeFloat 8 Float8E4M3EXT
// has: OpMemberDecorate .* 2 Offset 5
struct Packed { vector<BFloat16, 2> pair; FloatE4M3 first; FloatE5M2 second; }

RWStructuredBuffer<Packed> packed;
RWByteAddressBuffer bytes;

T narrowed<T : IFloatingPointCoopElement>(float value) { return floatCast<T>(value); }

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    packed[0] = { vector<BFloat16, 2>(BFloat16(259), narrowed<BFloat16>(bytes.Load<float>(0))), FloatE4M3(17.0), FloatE5M2(-3) };
    bytes.Store(4, float2(packed[1].pair) * float(packed[1].first));
    bytes.Store(12, BFloat16(half(packed[1].second)));
    bytes.Store(16, uint(bit_cast<uint16_t>(dot(packed[2].pair, packed[3].pair))));
}
