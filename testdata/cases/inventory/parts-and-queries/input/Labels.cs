public class Labels
{
    public string[] All = { "Order by price", "Where is it?", "and more", "from the start" };
    public string Style = "sp_highlight";
    public void Check(string connectionString) => throw new ArgumentNullException("connectionString");
}
