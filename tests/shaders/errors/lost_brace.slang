namespace tones
{
float clip(float level)
{
    if (level > 1)
    {
        level = 1; //~ error expected `}` after this
    return level;
}

float invert(float level) { return 1 - level; }
}
