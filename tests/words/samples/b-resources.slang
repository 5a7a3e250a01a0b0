struct Material
{
    /*FIELD*/ float4x4 turn;
    /*FIELD*/ RWTexture2D<float> marks;
}
struct Push { float level; }

Material material;
/*UNIFORM*/ RWTexture2D<float> heights;
/*UNIFORM*/ ConstantBuffer<Push> push;
/*BLOCK*/ cbuffer Frame { float4x4 view; float steps[2]; }
ConstantBuffer< /*TYPE_USE*/ float4x4> lens;
RWTexture2D< /*TYPE_USE*/ float4> colours;

[shader("compute")]
/*FUNCTION*/ void main(uint2 id : SV_DispatchThreadID, uniform /*PARAMETER*/ RWTexture2D<float> extra, uniform /*PARAMETER*/ float4x4 skew,
    /*PARAMETER*/ uniform /**/ Push given)
{
    float4x4 seen = lens;
    heights[id] = material.turn[0][1] + material.marks[id] + push.level + view[0][1] + steps[1] + seen[0][1];
    colours[id] = 1;
    extra[id] = skew[0][1] + given.level;
}
