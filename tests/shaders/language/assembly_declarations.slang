// A `spirv_asm` block may declare types, constants and variables, and name and decorate what it has.
// buffer 0: i32 5
// expect 0: i32 5 10 7 12 18 3 1 6
// once: OpDecorate %\d+ NoContraction
// once: OpName %\d+ "halved"

RWStructuredBuffer<int> results;

[shader("compute")] [numthreads(1, 1, 1)]
void main()
{
    let given = results[0];
    results[1] = spirv_asm { %two : $$int = OpConstant 2; result : $$int = OpIMul $given %two };
    results[2] = spirv_asm
    {
        %int = OpTypeInt 32 1;
        %pair = OpTypeVector %int 2;
        %both = OpTypeStruct %pair %int;
        %three : %int = OpConstant 3;
        %seven : %int = OpConstant 7;
        %digits : %pair = OpConstantComposite %three %seven;
        %all : %both = OpCompositeConstruct %digits $given;
        result : $$int = OpCompositeExtract %all 0 1
    };
    results[3] = int(spirv_asm
    {
        %factor : $$float = OpConstant 2.5;
        %halved : $$float = OpFMul $(float(given)) %factor;
        OpName %halved "halved";
        OpDecorate %halved NoContraction;
        OpDecorate %halved NoContraction;
        result : $$float = OpCopyObject %halved
    });
    results[4] = spirv_asm { result : $$int = OpConstant MemorySemanticsAcquire | 16 };
    results[5] = int(spirv_asm { result : $$uint64_t = OpConstant 0 3 } >> 32);
    results[6] = int(spirv_asm { result : $$bool = OpConstantTrue });
    results[7] = spirv_asm
    {
        %pointer = OpTypePointer Function $$int;
        %cell : %pointer = OpVariable Function $given;
        %old : $$int = OpLoad %cell;
        %next : $$int = OpIAdd %old $(1);
        %wide : __sampledType(int) = OpCompositeConstruct %next %old %old %old;
        __truncate $$int result __sampledType(int) %wide
    };
}
