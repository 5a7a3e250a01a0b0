#version 460
/*DEFAULTS*/ ;
/*VARYING*/ in /**/ vec4 corner;
/*VARYING*/ out float shade;

void main()
{
    gl_Position = corner;
    shade = corner.x;
}
