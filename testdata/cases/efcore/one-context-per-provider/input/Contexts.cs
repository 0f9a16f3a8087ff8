using Microsoft.EntityFrameworkCore;

public abstract class NotesContext : DbContext
{
    public DbSet<Note> Notes { get; set; }
    public NotesContext() { Database.Migrate(); Seed(); }
    private void Seed() => Seed();
}

public class SqliteNotesContext : NotesContext { }
public class SqlServerNotesContext : NotesContext { }
public class Note { public long Id { get; set; } public string Text { get; set; } }
