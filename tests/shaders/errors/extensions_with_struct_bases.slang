// Followed as bases, these would take as many steps as they have orders.
interface IStart {}
struct Start : IStart {}
struct A {} extension<T : IStart> T : A {} //~ error can't inherit from
struct B {} extension<T : IStart> T : B {} //~ error can't inherit from
struct C {} extension<T : IStart> T : C {} //~ error can't inherit from
struct D {} extension<T : IStart> T : D {} //~ error can't inherit from
struct E {} extension<T : IStart> T : E {} //~ error can't inherit from
struct F {} extension<T : IStart> T : F {} //~ error can't inherit from
struct G {} extension<T : IStart> T : G {} //~ error can't inherit from
struct H {} extension<T : IStart> T : H {} //~ error can't inherit from
struct I {} extension<T : IStart> T : I {} //~ error can't inherit from
struct J {} extension<T : IStart> T : J {} //~ error can't inherit from
struct K {} extension<T : IStart> T : K {} //~ error can't inherit from
struct L {} extension<T : IStart> T : L {} //~ error can't inherit from
struct M {} extension<T : IStart> T : M {} //~ error can't inherit from
struct N {} extension<T : IStart> T : N {} //~ error can't inherit from

int count<T : IStart>(T value) { return 1; }
int counted() { return count(Start()); }
