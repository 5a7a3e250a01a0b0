// The shapes and spellings of functions of numbers that HLSL has besides Slang's.

vector<double, N> asdouble<let N : int>(vector<uint, N> low, vector<uint, N> high)
{
    vector<double, N> result;
    [ForceUnroll] for (int i = 0; i < N; i++) result[i] = asdouble(low[i], high[i]);
    return result;
}

matrix<double, R, C> asdouble<let R : int, let C : int>(matrix<uint, R, C> low, matrix<uint, R, C> high)
{
    matrix<double, R, C> result;
    [ForceUnroll] for (int row = 0; row < R; row++) result[row] = asdouble(low[row], high[row]);
    return result;
}

void asuint<let N : int>(vector<double, N> x, out vector<uint, N> low, out vector<uint, N> high)
{
    [ForceUnroll] for (int i = 0; i < N; i++) asuint(x[i], low[i], high[i]);
}

void asuint<let R : int, let C : int>(matrix<double, R, C> x, out matrix<uint, R, C> low, out matrix<uint, R, C> high)
{
    [ForceUnroll] for (int row = 0; row < R; row++) asuint(x[row], low[row], high[row]);
}
