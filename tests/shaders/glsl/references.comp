#version 460
// expect 0: u32 1120 1056 3 1 0
// has: OpVariable .* Workgroup %
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_null_initializer : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
layout(local_size_x = 1) in;
layout(buffer_reference, scalar, buffer_reference_align = 16) buffer Cell { vec4 colour; float weight; };
layout(binding = 0) buffer Results { uint results[]; };
shared uint total = {};

void main()
{
    Cell first = Cell(uint64_t(results[0]) + 1024ul);
    Cell later = first + 3;
    results[0] = uint(uint64_t(later));
    results[1] = uint(uint64_t(first[1]));
    results[2] = uint(later - first);
    results[3] = uint(first != later);
    results[4] = total;
}
