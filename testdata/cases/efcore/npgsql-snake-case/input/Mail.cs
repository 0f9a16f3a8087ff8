using Microsoft.EntityFrameworkCore;

public class MailContext(DbContextOptions options) : DbContext(options)
{
    public DbSet<MailBox> MailBoxes => Set<MailBox>();

    protected override void OnModelCreating(ModelBuilder builder)
    {
        builder.Entity<MailBox>().HasIndex(b => b.SMTPHost).IsUnique();
        builder.Entity<MailBox>().Property(b => b.IsOpen).HasDefaultValue(true).HasColumnName("Open");
        builder.Entity<Letter>().HasOne<MailBox>().WithMany(b => b.Letters).OnDelete(DeleteBehavior.Restrict);
    }
}

public class MailBox { public int Id { get; set; } public string? SMTPHost { get; set; } public bool IsOpen { get; set; } public List<Letter> Letters { get; set; } = []; }
public class Letter { public Guid Id { get; set; } public DateTime SentAt { get; set; } public string[] Tags { get; set; } = []; public decimal Postage { get; set; } }
