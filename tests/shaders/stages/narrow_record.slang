// No capability allows 16 bits in a shader record without their arithmetic.
// has: OpCapability Int16
struct Record { uint16_t material; }
[vk::shader_record] ConstantBuffer<Record> record;
RWStructuredBuffer<uint16_t> materials;

[shader("raygeneration")]
void main() { materials[0] = record.material; }
