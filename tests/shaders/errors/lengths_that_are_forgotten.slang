// Only a parameter or a variable takes its length from its value.
RWStructuredBuffer<int> numbers;

struct Box<T> { T held; }

int[] listed() { return { 1, 2 }; } //~ error a `int[2]` can't stand for a `int[]`
T same<T>(T value) { return value; } //~ error can't stand for
int either(int first[], int second[])
{
    let chosen = select(numbers[1] > 0, first, second); //~ error can't stand for
    return (numbers[1] > 0
        ? first //~ error can't stand for
        : second)[chosen[0]]; //~ error can't stand for
}
int boxed<T>(T value) { Box<T> box = { value }; return 1; } //~ error can't stand for
int listedOnce<T>(T value) { T all[1] = { value }; return 1; } //~ error can't stand for
int open(int values[]) { return boxed(values) + listedOnce(values); }
void fails(int values[]) throws int[] { throw values; } //~ error can't stand for

[shader("compute")]
[numthreads(1, 1, 1)]
void main()
{
    int pair[2] = { numbers[2], 5 };
    numbers[0] = listed()[0] + same<int[]>(pair)[0] + either(pair, pair) + open(pair);
    do { try fails(pair); } catch (error : int[]) { numbers[0] = error[0]; }
}
