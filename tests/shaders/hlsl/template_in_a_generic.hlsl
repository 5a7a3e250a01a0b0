template <typename T> T same(T value) { return value; }
T relay<T>(T value) { return same(value); } //~ error a generic's parameter as a template's argument is not supported yet
