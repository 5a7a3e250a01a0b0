// Each leaf gets a variable, and a system value its builtin.
// after: settle_origins connect_interface
struct Corner
{
    float4 at : SV_Position;
    bool isLit : LIT;
}

[shader("vertex")]
Corner main(float4 at : AT, uint id : SV_VertexID) { return { at, id > 2 }; }
