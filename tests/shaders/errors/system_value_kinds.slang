[shader("compute"), numthreads(1, 1, 1)]
void count(bool group : SV_GroupID) {} //~ error can't be a `bool`

[shader("vertex")]
int4 place() : SV_Position { return 1; } //~ error can't be a `int4`
