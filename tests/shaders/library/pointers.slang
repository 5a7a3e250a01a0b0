// has: OpConvertPtrToU
struct Addresses
{
    float4* first;
    float4* last;
    ImmutablePtr<float4> fixed;
    ConstBufferPointer<float4> older;
}
[vk::push_constant] ConstantBuffer<Addresses> addresses;

[shader("compute"), numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID)
{
    if (addresses.first == nullptr || nullptr == addresses.last || !addresses.older.isValid()) return;
    for (float4* at = addresses.last - id; at > addresses.first; at--)
        storeAligned<16>(at, loadAligned<16>(at - 1) + *addresses.fixed + addresses.older[id] + addresses.older.get());
}
