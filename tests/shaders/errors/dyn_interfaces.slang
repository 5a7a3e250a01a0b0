#language slang 2026
interface IPlain {}
dyn interface IBox<T> {} //~ error can't be generic
dyn interface IChild : IPlain {} //~ error only inherit
dyn interface ILight
{
    associatedtype Sample; //~ error associated type
    [mutating] void dim(); //~ error `[mutating]`
}
dyn interface IAny {}
struct Pair<T> : IAny {} //~ error generic type
struct Mapped : IAny { Texture2D map; } //~ error can't hold
extension int : IAny {} //~ error an extension

struct Secret {}
public struct Open { Secret secret; } //~ error is `public`, but uses
