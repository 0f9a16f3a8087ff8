public class Search : Screen
{
    public object Find(string word) =>
        from title in Store.Titles
        where title.Name == word
        select title.Id;

    public int Count(Shelf shelf) => shelf.Titles.Count();
}
