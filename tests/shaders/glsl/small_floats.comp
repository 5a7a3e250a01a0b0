#version 460
// device lacks: bfloat16
// has: OpTypeFloat 16 BFloat16KHR
// has: OpTypeFloat 8 Float8E4M3EXT
// has: OpBitcast
// has: OpConstant .* -448
#extension GL_EXT_bfloat16 : require
#extension GL_EXT_float_e4m3 : require
layout(binding = 0) buffer Data { vec2 wide; bf16vec2 pair; bfloat16_t one; uint16_t bits; fe4m3vec2 tiny; floate4m3_t least; };

void main()
{
    float widened = one;
    bits = bfloat16BitsToUintEXT(dot(pair, pair));
    saturatedConvertEXT(least, widened);
    saturatedConvertEXT(tiny, pair);
    wide = tiny;
}
