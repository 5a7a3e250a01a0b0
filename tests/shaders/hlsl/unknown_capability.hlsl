[[vk::ext_capability(999999)]] //~ error a capability with this number is not supported yet
[shader("compute")] [numthreads(1, 1, 1)]
void main() {}
