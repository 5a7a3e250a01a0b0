#version 460
/*DEFAULTS*/ layout(local_size_x = 2) in;
/*DEFAULTS*/ layout(local_size_x = 4) /**/ in;
/*DEFAULTS*/ layout(packed) /**/ buffer;
/*DEFAULTS*/ layout(packed) /**/ uniform;
/*BLOCK*/ buffer Results { /*FIELD*/ float first; /*FIELD*/ mat4 turn; vec3 corners[2]; float last[2]; } results;
/*BLOCK*/ uniform Frame { float steps[2]; mat4 view; } frame;
/*BLOCK*/ buffer /**/ Sink { float total; } sink;
/*BLOCK*/ layout(buffer_reference) /**/ buffer Link { float next; };
/*UNIFORM*/ uniform image2D heights;
/*UNIFORM*/ uniform /**/ float level;
/*STATIC*/ const int limit = 3;
/*STATIC*/ int calls;
uniform sampler2D pages[4];
/*STRUCT*/ struct Pair { int a; int b; };

/*FUNCTION*/ int same(/*PARAMETER*/ int index)
{
    sink.total += textureLod(pages[index], vec2(0), 0).x;
    return index;
}

void main()
{
    /*LOCAL*/ int page = int(results.first);
    calls = int(results.last[1]);
    /*LOOP*/ for (int i = 0; i < page; i++) sink.total += textureLod(pages[same(i)], vec2(0), 0).x;
    /*IF*/ if (page > limit) sink.total += textureLod(pages[page], vec2(0), 0).x + textureLod(pages[calls], vec2(0), 0).x;
    /*SWITCH*/ switch (page) { case 1: sink.total += results.turn[0][1] + frame.steps[1] + frame.view[0][1]; }
    /*OTHER_STATEMENT*/ sink.total += imageSize(heights).x + Link(uvec2(page)).next + level;
}
