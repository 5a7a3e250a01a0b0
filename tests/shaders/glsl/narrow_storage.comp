#version 450
// lacks: OpCapability (Float16|Int16|Int8)$
// has: OpLoad %half .* Aligned 8$
// naga lacks: UnsupportedCapability
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_buffer_reference : require
layout(local_size_x = 1) in;
layout(buffer_reference) buffer Source { uint8_t tag; uint count; uint16_t pad; uint16_t more; uint rest; float16_t x, y, z, w, weight; };
layout(push_constant) uniform Job { Source source; };
layout(binding = 0) buffer Results { float16_t weight; uint16_t tag; };

void main()
{
    weight = float16_t(float(source.weight) * 2);
    tag = uint16_t(int(source.tag) + 1);
}
