// Under the Vulkan memory model a barrier orders only non-private accesses. What nothing can write needs no order.
// args: -capability vk_mem_model
// once: OpStore .* NonPrivatePointer$
// twice: OpLoad .*NonPrivatePointer
// once: OpLoad .*MakePointerVisible
// twice: OpImage(Read|Write) .* NonPrivateTexel$
// AcquireRelease, MakeAvailable and MakeVisible, over buffers, images and shared memory.
// once: OpConstant .* 26952$
struct Mailbox { uint plain; globallycoherent uint posted; }
RWStructuredBuffer<uint> cells;
RWStructuredBuffer<Mailbox> boxes;
StructuredBuffer<uint> given;
RWTexture2D<float> image;

[noinline] uint total(Mailbox box) { return box.plain + box.posted; }

[shader("compute")] [numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex)
{
    cells[lane] = given[lane] + total(boxes[0]);
    DeviceMemoryBarrier();
    GroupMemoryBarrierWithGroupSync();
    image[uint2(lane, 0)] = image[uint2(lane, 1)] + cells[3 - lane];
}
