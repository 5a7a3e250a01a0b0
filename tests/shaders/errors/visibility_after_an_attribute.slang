struct Counter
{
    [mutating] public void reset() {} //~ error because its type isn't
}
