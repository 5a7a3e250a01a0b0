[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex)
{
    if (uint half_way = id / 2) return; //~ error a declaration in this condition is not supported yet
}
