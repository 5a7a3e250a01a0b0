template <typename T, template <typename> class Holder> struct Pair { Holder<T> both[2]; }; //~ error a template as a template's parameter is not supported yet
