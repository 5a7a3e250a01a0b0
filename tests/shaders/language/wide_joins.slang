// Each of 80 cases sets its own variable, or picks its own type. As values, 80 of each would meet at the end.
// buffer 0: i32 47
// expect 0: i32 47 126 2209
// once: OpPhi
RWStructuredBuffer<int> results;

#define TEN(each, tens) \
    each(tens##0) each(tens##1) each(tens##2) each(tens##3) each(tens##4) \
    each(tens##5) each(tens##6) each(tens##7) each(tens##8) each(tens##9)
#define EIGHTY(each) TEN(each, 1) TEN(each, 2) TEN(each, 3) TEN(each, 4) TEN(each, 5) TEN(each, 6) TEN(each, 7) TEN(each, 8)

interface IScale { int scaled(); }
#define TYPE(n) struct Scale##n : IScale { int value; int scaled() { return value * n; } }
EIGHTY(TYPE)

#define DECLARE(n) int weight##n = 1;
#define SET(n) case n: weight##n = choice; break;
#define ADD(n) sum += weight##n;
#define PICK(n) case n: scale = Scale##n(choice); break;

[shader("compute"), numthreads(1, 1, 1)]
void main()
{
    int choice = results[0];
    EIGHTY(DECLARE)
    switch (choice) { EIGHTY(SET) }
    int sum = 0;
    EIGHTY(ADD)
    results[1] = sum;

    IScale scale = Scale10(0);
    switch (choice) { EIGHTY(PICK) }
    results[2] = scale.scaled();
}
