// Each of these is a syntax error too, which is slow to recover from when so many are open.
#define TEN(it) it it it it it it it it it it
#define OPEN struct Outer { int count() { return 1 ] ;
TEN(TEN(TEN(OPEN))) //~ error nests too deeply
