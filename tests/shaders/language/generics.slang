// buffer 0: f32 1
// expect 0: f32 1 13 6 9 12 2 1
RWStructuredBuffer<float> results;
interface IShape { float area(); }
struct Square : IShape { float side; float area() { return side * side; } }
struct Strip { float width, height; }
extension Strip : IShape { float area() { return width * height; } }

float total<T : IShape, let N : int>(T shapes[N])
{
    float sum = 0;
    for (int i = 0; i < N; i++) sum += shapes[i].area();
    return sum;
}
T twice<T : IArithmetic>(T value) { return value + value; }
IShape choose(bool square) { if (square) return Square(3); return Strip(3, 4); }
float rank(int value) { return 1; }
float rank(double value) { return 2; }

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    Square squares[] = { { 2 }, { 3 } };
    results[1] = total(squares);
    results[2] = twice(3);
    results[3] = choose(results[0] > 0).area();
    results[4] = choose(results[0] < 0).area();
    results[5] = rank(1.5);
    results[6] = rank(int16_t(1));
}
