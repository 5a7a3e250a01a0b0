// has: NoContraction
// buffer 0: f32 2 3 4
// expect 0: f32 10
#version 450
layout(binding = 0) buffer Numbers { float numbers[]; };

void main()
{
    float sum;
    precise sum;
    sum = numbers[0] * numbers[1] + numbers[2];
    numbers[0] = sum;
}
