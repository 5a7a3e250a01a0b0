#version 450
layout(location = 0) out vec2 place;
invariant place, nothing; //~ error there is no variable `nothing`
precise main; //~ error there is no variable `main`
flat invariant place; //~ error only `invariant` and `precise`

void main()
{
    float local = 1;
    invariant local; //~ error a local variable can't be `invariant`
    precise later; //~ error there is no variable `later`
    float later = local;
}
