using Microsoft.EntityFrameworkCore;

public class LibraryContext : DbContext
{
    public DbSet<Title> Titles { get; set; }
}

public abstract class Screen
{
    protected LibraryContext Store { get; }
}
