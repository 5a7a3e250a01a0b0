// A release makes earlier writes available, which are then not private. An atomic on volatile memory says so.
// args: -capability vk_mem_model
// once: OpStore .* NonPrivatePointer$
// Release, MakeAvailable and Volatile, over buffers, images and shared memory.
// once: OpConstant .* 43332$
RWStructuredBuffer<uint> message;
volatile RWStructuredBuffer<Atomic<uint>> ready;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    message[0] = 7;
    ready[0].store(1, MemoryOrder.Release);
    ready[1].compareExchange(0, 1, MemoryOrder.AcquireRelease, MemoryOrder.Acquire);
}
