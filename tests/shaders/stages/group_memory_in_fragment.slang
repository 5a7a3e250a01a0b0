[shader("fragment")]
float4 paint() : SV_Target
{
    GroupMemoryBarrier(); //~ error a barrier for the group is not possible
    return 1;
}
