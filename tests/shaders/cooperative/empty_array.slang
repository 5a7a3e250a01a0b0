groupshared float staged[0];

[shader("compute")]
[numthreads(1, 1, 1)]
void main()
{
    CoopVec<float, 4>(1).store(staged); //~ error an array that has no elements
}
