enum Bad { Luck }
enum Worse { Luck }
int risky() throws Bad { throw Bad.Luck; }
int safe() { return 1; }

void unmarked() throws Bad { risky(); } //~ error needs `try`
void needless() throws Bad { try safe(); } //~ error this one doesn't
void undeclared() { try risky(); } //~ error nothing catches
void other() throws Worse { try risky(); } //~ error but the function `throws Worse`
void missed() { do { throw Bad.Luck; } catch (error : Worse) {} } //~ error nothing catches
void deferred() throws Bad { defer { try risky(); } } //~ error can't leave a `defer`

interface ISafe { int get(); }
struct Unsafe : ISafe { int get() throws Bad { return 1; } } //~ error doesn't meet the requirement
