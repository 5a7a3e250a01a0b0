#version 450
// has: OpCooperativeMatrixMulAddKHR
// twice: OpCooperativeMatrixLoadKHR
// has: OpCooperativeMatrixStoreKHR
#extension GL_KHR_cooperative_matrix : require
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
layout(local_size_x = 8) in;
layout(binding = 0) readonly buffer Left { float16_t left[]; };
layout(binding = 1) buffer Sums { float sums[]; };
shared float16_t right[64];
const int SIDE = 8;

void main()
{
    coopmat<float16_t, gl_ScopeSubgroup, SIDE, SIDE, gl_MatrixUseA> a;
    coopmat<float16_t, gl_ScopeSubgroup, SIDE, SIDE, gl_MatrixUseB> b;
    coopmat<float, gl_ScopeSubgroup, SIDE, SIDE, gl_MatrixUseAccumulator> c = coopmat<float, gl_ScopeSubgroup, SIDE, SIDE, gl_MatrixUseAccumulator>(0.0);
    coopMatLoad(a, left, 0, SIDE, gl_CooperativeMatrixLayoutRowMajor);
    coopMatLoad(b, right, 0, SIDE, gl_CooperativeMatrixLayoutColumnMajor);
    c = coopMatMulAdd(a, b, c) * 2.0;
    for (int i = 0; i < c.length(); i++) c[i] += 1.0;
    coopMatStore(c + c, sums, 0, SIDE, gl_CooperativeMatrixLayoutRowMajor);
}
