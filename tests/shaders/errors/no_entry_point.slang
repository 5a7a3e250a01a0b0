// A file without an entry point is still told what else is wrong with it.
StructuredBuffer<Texture2D> maps; //~ error can't be in a storage buffer
