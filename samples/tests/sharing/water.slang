import weather;

struct Look { float shine; }

ConstantBuffer<Weather> weather;
RWStructuredBuffer<Weather> history;
ConstantBuffer<Look> look;

[shader("compute"), numthreads(1, 1, 1)]
void note()
{
    history[0] = weather;
#ifdef FOAM
    history[0].gusts[1].towards *= look.shine;
#endif
}
