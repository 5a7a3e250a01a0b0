// args: -entry unmet<int> -entry bare -entry swapped<3> -entry plain<int>
interface IShape {}

[numthreads(1, 1, 1)] void unmet<S : IShape>() {} //~ error `int` doesn't conform to `IShape`
[numthreads(1, 1, 1)] void bare<let N : int>() {} //~ error needs an integer for `N`
[numthreads(1, 1, 1)] void swapped<T>() {} //~ error needs a type for `T`
[numthreads(1, 1, 1)] void plain() {} //~ error no generic parameter left for `int`
