struct Work { CoopVec<float, 8> weights; } //~ error can only be in a local

[shader("raygeneration")]
void main()
{
    Work work = {};
    CallShader(0, work);
}
