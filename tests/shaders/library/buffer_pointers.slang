// has: OpStore .* Aligned 4
// has: OpAtomicFAddEXT
// device lacks: shaderFloat16VectorAtomics

struct Spark { float4 place; vk::BufferPointer<Spark, 16> next; }
RWByteAddressBuffer sums;

[shader("compute")] [numthreads(1, 1, 1)]
void main(uniform vk::BufferPointer<Spark, 16> spark)
{
    spark.Get().next.Get().place += 1;
    let word = vk::reinterpret_pointer_cast<uint>(spark);
    word.Get() = sums._NvInterlockedAddFp16x2(8, uint(uint64_t(word)));
}
