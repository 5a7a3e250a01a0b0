/*DEFAULTS*/ ;
/*UNIFORM*/ RWStructuredBuffer<float> results;
/*UNIFORM*/ float4x4 turn;
/*UNIFORM*/ int count;
/*STATIC*/ static /**/ int calls;
/*STATIC*/ groupshared /**/ int tally;
static /*STATIC*/ int steps;
static /*STATIC*/ const int limit = 3;
static /*STATIC*/ float rate;
/*INTERFACE*/ interface IScaled { float scaled(float by); }
/*ENUM*/ enum Mode { Plain, Fancy }
/*OTHER_TYPE*/ typealias Amount = float;
typedef /*TYPE_USE*/ int Whole;
typedef /*TYPE_USE*/ float Real;

/*STRUCT*/ struct Size : IScaled
{
    /*FIELD*/ Amount width;
    /*FIELD*/ int depth;
    /*METHOD*/ float scaled(float by) { return width * by + width; }
    /*METHOD*/ int halved(int whole) { return whole / 2; }
    /*METHOD*/ static float same(float x) { return x; }
    /*METHOD*/ static float larger(float a, float b) { return max(a, b); }
    /*PROPERTY*/ property int third { get { return count / 3; } }
}

/*FUNCTION*/ int helper(/*PARAMETER*/ int whole)
{
    /*LOCAL*/ int quarter = whole / 4;
    /*LOCAL*/ float eighth = results[quarter] * 0.125 + 1;
    quarter += int(eighth);
    whole = quarter / 5;
    return whole;
}

/*FUNCTION*/ float least(float a, float b) { return min(a, b); }
/*FUNCTION*/ float twice(/*PARAMETER*/ float x) { return x * 2 + results[1]; }

/*FUNCTION*/ [shader("compute")] /**/
void main()
{
    Size size;
    size.width = results[0];
    size.depth = count;
    Whole sum = count / 6;
    /*LOOP*/ for (int i = 0; i < count; i++) sum += helper(sum) / 2 + helper(i) + sum;
    /*IF*/ if (sum > limit) results[2] = twice(size.scaled(2)) + twice(size.scaled(turn[1][2]));
    /*SWITCH*/ switch (sum) { case 1: results[3] = size.halved(sum) / 2; break; }
    Real scale = 3;
    /*OTHER_STATEMENT*/ results[4] = size.depth / 2 + size.third / 2 + int(Mode.Fancy) + Size.same(sum) * scale;
    results[7] = Size.larger(sum, scale) + least(sum, scale);
    results[5] = calls++ + tally++ + (steps -= count) / 2 + (rate += results[6]);
}
