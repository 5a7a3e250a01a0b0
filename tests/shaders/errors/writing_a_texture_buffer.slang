tbuffer Weights { float first; }
void change() { first = 1; } //~ error assigned
