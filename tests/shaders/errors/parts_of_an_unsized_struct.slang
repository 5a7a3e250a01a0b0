struct Counted { int count; int rest[]; }

void fill(inout Counted counted, int pair[2])
{
    counted = { 2, 5, 6 }; //~ error can't be made from parts
    counted = Counted(2, pair); //~ error can't be made from parts
}
