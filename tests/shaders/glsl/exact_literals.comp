#version 460
// The words of the doubles nearest to 0.1 and -1/3.
// expect 0: u32 2576980378 1069128089 1431655765 3218429269
layout(binding = 0) buffer Results { double results[]; };

void main()
{
    results[0] = 0.1;
    results[1] = -1.0 / 3;
}
