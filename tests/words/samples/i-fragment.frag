#version 460
/*DEFAULTS*/ layout(early_fragment_tests) /**/ in;
/*VARYING*/ in vec2 uv;
flat /*VARYING*/ in int page;
/*VARYING*/ out /**/ vec4 colour;
/*VARYING*/ out vec4 glow;
/*VARYING*/ out float gl_FragDepth;
/*VARYING*/ in /**/ float fog;
uniform sampler2D pages[4];

void main()
{
    colour = texture(pages[page], uv) * uv.x + fog;
    glow = vec4(1);
    gl_FragDepth = uv.y;
}
