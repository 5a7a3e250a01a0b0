typedef /*TYPE_USE*/ float4 Clip;
struct Outputs { /*FIELD*/ Clip position : SV_Position; }

[shader("vertex")]
Outputs main(float4 corner : POSITION, /*PARAMETER*/ out /**/ /*PARAMETER*/ float shade : SHADE)
{
    shade = corner.x;
    return { corner };
}

[shader("vertex")]
/*FUNCTION*/ float plain(float4 corner : POSITION) : SHADE { return corner.y; }
