// args: -capability spvDescriptorHeapEXT
// once: OpUntypedImageTexelPointerEXT
// has: OpTypeImage %\d+ \w*2D .* R32ui
// device lacks: descriptorHeap

[shader("compute")] [numthreads(1, 1, 1)]
void main(uniform RWTexture2D<uint>.Handle depths) { InterlockedMax(depths[uint2(1, 2)], 3); }
