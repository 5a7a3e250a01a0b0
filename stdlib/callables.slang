// What can be called. `IFunc<R, A>` is `__Func2<R, A>`, and so on for each count of parameters.

interface __MutatingFunc1<R> { [mutating] R operator()(); }
interface __MutatingFunc2<R, A> { [mutating] R operator()(A a); }
interface __MutatingFunc3<R, A, B> { [mutating] R operator()(A a, B b); }
interface __MutatingFunc4<R, A, B, C> { [mutating] R operator()(A a, B b, C c); }
interface __MutatingFunc5<R, A, B, C, D> { [mutating] R operator()(A a, B b, C c, D d); }
interface __MutatingFunc6<R, A, B, C, D, E> { [mutating] R operator()(A a, B b, C c, D d, E e); }
interface __MutatingFunc7<R, A, B, C, D, E, F> { [mutating] R operator()(A a, B b, C c, D d, E e, F f); }
interface __MutatingFunc8<R, A, B, C, D, E, F, G> { [mutating] R operator()(A a, B b, C c, D d, E e, F f, G g); }

interface __Func1<R> : __MutatingFunc1<R> { R operator()(); }
interface __Func2<R, A> : __MutatingFunc2<R, A> { R operator()(A a); }
interface __Func3<R, A, B> : __MutatingFunc3<R, A, B> { R operator()(A a, B b); }
interface __Func4<R, A, B, C> : __MutatingFunc4<R, A, B, C> { R operator()(A a, B b, C c); }
interface __Func5<R, A, B, C, D> : __MutatingFunc5<R, A, B, C, D> { R operator()(A a, B b, C c, D d); }
interface __Func6<R, A, B, C, D, E> : __MutatingFunc6<R, A, B, C, D, E> { R operator()(A a, B b, C c, D d, E e); }
interface __Func7<R, A, B, C, D, E, F> : __MutatingFunc7<R, A, B, C, D, E, F> { R operator()(A a, B b, C c, D d, E e, F f); }
interface __Func8<R, A, B, C, D, E, F, G> : __MutatingFunc8<R, A, B, C, D, E, F, G> { R operator()(A a, B b, C c, D d, E e, F f, G g); }
