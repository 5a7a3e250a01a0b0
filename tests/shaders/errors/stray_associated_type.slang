interface IBox { associatedtype Item; }
struct Store { associatedtype Box : IBox where Box.Item == int; Box box(); } //~ error belongs in an interface
