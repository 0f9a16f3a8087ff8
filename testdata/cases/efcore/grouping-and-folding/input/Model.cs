using Microsoft.EntityFrameworkCore;
using Microsoft.EntityFrameworkCore.Metadata;

namespace App;

public class Order { public int Id { get; set; } public string Code { get; set; } = ""; public string Note { get; set; } = ""; public decimal Total { get; set; } public int OwnerId { get; set; } }
public class Refund { public int Id { get; set; } public string Code { get; set; } = ""; public decimal Total { get; set; } public string LongReason { get; set; } = ""; }
public class AppDb : DbContext {
    public DbSet<Order> Orders { get; set; }
    public DbSet<Refund> Refunds { get; set; }
    static string Snake(string name) => name.Aggregate("", (text, c) => text + (char.IsUpper(c) && text.Length > 0 ? "_" : "") + char.ToLower(c));
    protected override void OnModelCreating(ModelBuilder model) {
        model.Entity<Refund>().Property(r => r.LongReason).HasMaxLength(10);
        var all = model.Model.GetEntityTypes().SelectMany(e => e.GetProperties()).ToList();
        foreach (var group in all.GroupBy(p => (p.Name, p.ClrType)).Where(g => g.Count() > 1 && g.Key.ClrType == typeof(string)))
            foreach (var property in group) property.SetMaxLength(group.Key.Name.Length * 10);
        foreach (var property in all) {
            var table = StoreObjectIdentifier.Create(property.DeclaringType, StoreObjectType.Table)!.Value;
            property.SetColumnName(Snake(table.Name + property.Name));
            if (Equals(property.Name, "LongReason")) property.SetMaxLength(null);
        }
    }
}
