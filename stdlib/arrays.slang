// Arrays, vectors and matrices as sequences. `length()` is GLSL's name for `getCount()`.

extension<T, let N : int> Array<T, N> : IRWArray<T>
{
    int getCount() { return N; }
    int length() { return N; }
}

extension<T> Array<T> : IRWArray<T>
{
    int getCount() { return int(__arrayLength(this)); }
    int length() { return int(__arrayLength(this)); }
}

extension<T, let N : int> vector<T, N> : IRWArray<T>
{
    int getCount() { return N; }
    int length() { return N; }
}

extension<T, let R : int, let C : int> matrix<T, R, C> : IRWArray<vector<T, C>>
{
    int getCount() { return R; }
    int length() { return R; }
}

/// An array of `N` copies.
Array<T, N> makeArrayFromElement<T, let N : int>(T element)
{
    Array<T, N> copies;
    for (int i = 0; i < N; i++) copies[i] = element;
    return copies;
}
