struct List { int count; int items[]; }

[shader("compute"), numthreads(1, 1, 1)]
void main() { printf("%d", (List)0); } //~ error can't be passed whole
