struct Frames { float3x3 columns; row_major float3x3 rows; };
uniform Frames* frames;

[noinline] void fill(float3* row) { *row = 1; }
[noinline] void clear(float3x3* whole) { *whole = 0; }

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    fill(&frames->rows[1]);
    clear(&frames->columns);
    fill(&frames->columns[1]); //~ error isn't laid out in memory as a `float3*` would read it
    clear(&frames->rows); //~ error isn't laid out in memory as a `float3x3*` would read it
}
