using System.ComponentModel.DataAnnotations;
using Microsoft.EntityFrameworkCore;

namespace App;

public class Money { public decimal Amount { get; set; } public Currency Currency { get; set; } = null!; }
public class Currency { [MaxLength(3)] public string Id { get; set; } = ""; }
public class Line { public int Id { get; set; } public Money Price { get; set; } = null!; public Invoice Invoice { get; set; } = null!; }
public class Note { public string Text { get; set; } = ""; }
public class Stamp { public Guid Id { get; set; } public DateTime At { get; set; } }
public class Label { public string Value { get; set; } = ""; }

public class Invoice
{
    public int InvoiceId { get; set; }
    public Money Total { get; set; } = null!;
    public List<Line> Lines { get; set; } = [];
    public List<Note> Notes { get; set; } = [];
    public List<Note> Remarks { get; set; } = [];
    public List<Stamp> Stamps { get; set; } = [];
    public List<Label> Labels { get; set; } = [];
    [Timestamp] public byte[] Version { get; set; } = [];
}

public class CreditNote : Invoice { public Money Refund { get; set; } = null!; public Note? Reason { get; set; } }

public class BillingContext(DbContextOptions options) : DbContext(options)
{
    public DbSet<Invoice> Invoices => Set<Invoice>();

    protected override void OnModelCreating(ModelBuilder builder)
    {
        builder.Entity<Invoice>(e =>
        {
            e.ToTable("Invoices", "billing");
            e.OwnsOne(i => i.Total, m => m.HasOne(x => x.Currency).WithMany().OnDelete(DeleteBehavior.Restrict));
            e.OwnsMany(i => i.Lines, l => l.OwnsOne(x => x.Price));
            e.OwnsMany(i => i.Notes);
            e.OwnsMany(i => i.Remarks, r => r.ToTable("Remarks"));
            e.OwnsMany(i => i.Stamps, s => s.HasKey(x => x.Id));
            e.OwnsMany(i => i.Labels, l =>
            {
                l.WithOwner().HasForeignKey("Owner");
                l.HasKey("Owner", nameof(Label.Value));
            });
        });
        builder.Entity<CreditNote>().OwnsOne(c => c.Refund);
        builder.Entity<CreditNote>().OwnsOne(c => c.Reason, r => r.ToTable("Reasons", "audit"));
    }
}
