using System.Text;
using System.Text.RegularExpressions;
using Microsoft.EntityFrameworkCore;

namespace App;

public class ShopContext(DbContextOptions options) : DbContext(options)
{
    public DbSet<CustomerAccount> CustomerAccounts => Set<CustomerAccount>();
    public DbSet<SalesOrder> SalesOrders => Set<SalesOrder>();

    protected override void OnModelCreating(ModelBuilder builder)
    {
        builder.Entity<CustomerAccount>().HasIndex(c => c.EmailAddress).IsUnique();
        foreach (var entity in builder.Model.GetEntityTypes())
        {
            entity.SetTableName(entity.GetTableName()!.ToSnake());
            foreach (var property in entity.GetProperties()) property.SetColumnName(Words.ByLoop(property.Name));
            foreach (var key in entity.GetKeys()) key.SetName(key.GetName()!.ToSnake());
            foreach (var key in entity.GetForeignKeys()) key.SetConstraintName(key.GetConstraintName()!.ToSnake());
            foreach (var index in entity.GetIndexes()) index.SetDatabaseName(Words.ByLinq(index.GetDatabaseName()!));
        }
    }
}

public static class Words
{
    public static string ToSnake(this string text) =>
        Regex.Match(text, "^_+") + Regex.Replace(text, "([a-z0-9])([A-Z])", "$1_$2").ToLower();

    public static string ByLinq(string text) =>
        string.Concat(text.Select((c, i) => i > 2 && char.IsUpper(c) ? "_" + c : c.ToString())).ToLowerInvariant();

    public static string ByLoop(string text)
    {
        var result = new StringBuilder();
        for (var i = 0; i < text.Length; i++)
        {
            if (char.IsUpper(text[i]) && i > 0) result.Append('_');
            result.Append(char.ToLowerInvariant(text[i]));
        }
        return result.ToString();
    }
}

public class CustomerAccount
{
    public int Id { get; set; }
    public string? EmailAddress { get; set; }
    public List<SalesOrder> SalesOrders { get; set; } = [];
    public List<MailingList> MailingLists { get; set; } = [];
}

public class SalesOrder { public long Id { get; set; } public DateTime PlacedAt { get; set; } }
public class MailingList { public int Id { get; set; } public List<CustomerAccount> Members { get; set; } = []; }
