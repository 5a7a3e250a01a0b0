typedef /*TYPE_USE*/ float2 Place;
struct Inputs { /*FIELD*/ Place uv : UV; }
struct Targets { float4 first : SV_Target0; /*FIELD*/ float4 second : SV_Target1; }
struct Attachments { /*FIELD*/ SubpassInput<float4> depth; }
/*UNIFORM*/ SubpassInput<float4> earlier;
Attachments attachments;
/*VARYING*/ in /**/ float fog;
in /*VARYING*/ float glow;
in /*VARYING*/ int page;
/*VARYING*/ out float4 blend;

[shader("fragment")]
/*FUNCTION*/ Targets main(Inputs inputs, /*PARAMETER*/ float shade : SHADE, uniform /*PARAMETER*/ SubpassInput<float4> last)
{
    blend = attachments.depth.SubpassLoad() + last.SubpassLoad();
    return { inputs.uv.xyxy * shade + fog + glow + page / 2, earlier.SubpassLoad() };
}
