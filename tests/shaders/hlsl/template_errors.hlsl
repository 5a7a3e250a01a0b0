template<typename T> int depthOf(T value) { return value.depth; } //~ error has no member `depth`
template<typename T, int N> struct Row { T items[N]; };
template<> struct Unknown<int> {}; //~ error no template `Unknown`
template<typename T> T make() { return (T)0; }

[numthreads(1, 1, 1)]
void main()
{
    depthOf(1.0);
    Row<3, float> row; //~ error don't fit the template
    make(); //~ error no arguments for the template
}
