struct Lamp : ILight {} //~ error doesn't meet the requirement `colour`
interface ILight { Colour colour(); } //~ error `Colour` is not declared
