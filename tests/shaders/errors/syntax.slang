[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    int first = 1 //~ error `;`
    int second = first;
}
