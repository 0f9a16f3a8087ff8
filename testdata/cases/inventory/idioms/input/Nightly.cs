public class Nightly(ILinks links, Shelf shelf)
{
    public object Link() => links.Take();

    public object Book() => shelf.Take();
}
