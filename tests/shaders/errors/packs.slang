struct Late<each T, U> {} //~ error can't follow a pack
struct Two<each A, each B> {}
void some<each T>(T values) where nonempty(T) {}
void pair<each T>(T values) where countof(T) == 2 {}
void floats<each T : IFloat>(T values) {}
void plain<T>(T value) where nonempty(T) {} //~ error not one of this declaration's packs

void misuse<each T>(T values, int single)
{
    Two<int, int, int> odd; //~ error equally long
    each values; //~ error belongs inside an `expand`
    expand single + 1; //~ error nothing to expand
    expand each single; //~ error expected a pack or a tuple
    let head = __first(values); //~ error known not to be empty
    some(); //~ error the pack is empty
    some(values); //~ error may be empty
    pair(1, 2, 3); //~ error `3` is not `2`
    floats(1.0, "two"); //~ error doesn't conform
    expand each makeTuple(1, 2) + each makeTuple(1); //~ error differ in length
}
