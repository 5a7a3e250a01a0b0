int size<each T>(T values) { return sizeof(Tuple<expand each T>()); } //~ error can't call this constructor
