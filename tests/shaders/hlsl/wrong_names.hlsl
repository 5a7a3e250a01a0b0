static_assert(sizeof(float3) == 16, "padded"); //~ error this assertion fails
struct Base { int known; };
struct Heir : Base { using Base::unknown; }; //~ error has no member
namespace empty {}
using empty::missing; //~ error has no `missing`
float twice;
int twice; //~ error defined twice

[numthreads(1, 1, 1)]
void main() { vk::ext_execution_mode(4446); } //~ error not supported yet
