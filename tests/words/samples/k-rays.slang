#pragma pack_matrix(row_major)
struct Record { /*FIELD*/ float4x4 turn; }
/*UNIFORM*/ ConstantBuffer<Record> record;
/*UNIFORM*/ float4x4 view;
/*BLOCK*/ cbuffer Frame { float level; }
ConstantBuffer< /*TYPE_USE*/ float4x4> lens;
RWStructuredBuffer<float> results;

[shader("raygeneration")]
void main()
{
    float4x4 seen = lens;
    results[0] = record.turn[0][1] + view[0][1] + level + seen[0][1];
}

[shader("compute")]
void skewed(uniform /*PARAMETER*/ float4x4 skew) { results[1] = skew[0][1]; }
