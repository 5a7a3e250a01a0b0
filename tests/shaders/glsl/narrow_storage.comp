#version 450
// buffer 0: u32 0x00073e00
// expect 1: u32 0x00084200
// lacks: OpCapability (Float16|Int16|Int8)$
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_8bit_storage : require
layout(local_size_x = 1) in;
layout(binding = 0) readonly buffer Source { float16_t weight; uint8_t tag; } source;
layout(binding = 1) buffer Results { float16_t weight; uint16_t tag; };

void main()
{
    weight = float16_t(float(source.weight) * 2);
    tag = uint16_t(int(source.tag) + 1);
}
