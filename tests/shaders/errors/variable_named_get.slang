interface IRow { __subscript(int index) -> float { int get; } } //~ error a property holds only
float first<T : IRow>(T row) { return row[0]; }
