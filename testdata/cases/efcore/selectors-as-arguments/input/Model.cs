using System.Linq.Expressions;
using Microsoft.EntityFrameworkCore;
using Microsoft.EntityFrameworkCore.Metadata.Builders;

namespace App;

public record TableName(string Name, string Schema = "app");

public class Naming
{
    public string Prefix { get; init; } = "t_";
    public TableName Of<T>() => new(Prefix + typeof(T).Name);
}

public static class Helpers
{
    public static EntityTypeBuilder<T> ToTable<T>(this EntityTypeBuilder<T> entity, TableName table) where T : class =>
        entity.ToTable(table.Name, table.Schema);

    public static void Texts<T>(this EntityTypeBuilder<T> entity, int length, params Expression<Func<T, string?>>[] members) where T : class
    {
        foreach (var member in members) entity.Property(member).HasMaxLength(length);
    }

    public static PropertyBuilder<TEnum> AsText<TEnum>(this PropertyBuilder<TEnum> property) where TEnum : struct, Enum =>
        property.HasConversion(v => v.ToString(), v => Enum.Parse<TEnum>(v)).HasMaxLength(typeof(TEnum) == typeof(Colour) ? 12 : 40);

    public static void Address<TOwner>(this OwnedNavigationBuilder<TOwner, Address> address, string prefix) where TOwner : class
    {
        address.Property(a => a.Street).HasColumnName(prefix + nameof(App.Address.Street));
        address.Property(a => a.Zip).HasColumnName(string.Format("{0}_{1}", prefix.ToUpper(), "Zip"));
    }

    public static void When(this ModelBuilder builder, bool condition, Action<ModelBuilder> configure)
    {
        if (!condition) return;
        configure(builder);
    }
}

public enum Colour { Red, Green }
public class Address { public string Street { get; set; } = ""; public string? Zip { get; set; } }

public class Painter
{
    public int Id { get; set; }
    public string First { get; set; } = "";
    public string? Last { get; set; }
    public string Phone { get; set; } = "";
    public string Mail { get; set; } = "";
    public Colour Colour { get; set; }
    public Address Home { get; set; } = null!;
}

public class StudioContext(DbContextOptions options) : DbContext(options)
{
    private readonly Naming _naming = new() { Prefix = "s_" };
    private static readonly Dictionary<string, int> Lengths = new() { ["Phone"] = 15, ["Mail"] = 254 };

    protected override void OnModelCreating(ModelBuilder builder)
    {
        var painter = builder.Entity<Painter>().ToTable(_naming.Of<Painter>());
        painter.Texts(50, p => p.First, p => p.Last);
        painter.Property(p => p.Colour).AsText();
        painter.OwnsOne(p => p.Home).Address("Home");
        foreach (var (name, length) in Lengths) painter.Property(name).HasMaxLength(length);
        (string Column, bool Unique)[] indexes = [("Phone", true), ("Last", false)];
        foreach (var index in indexes) painter.HasIndex(index.Column).IsUnique(index.Unique);
        builder.When(Database.IsSqlServer(), b => b.Entity<Painter>().Property<byte[]>("Version").IsRowVersion());
        builder.When(Database.ProviderName!.Contains("Sqlite"), b => b.Entity<Painter>().Property<int>("Stamp"));
        var now = Database.ProviderName switch
        {
            "Npgsql.EntityFrameworkCore.PostgreSQL" => "now()",
            "Microsoft.EntityFrameworkCore.SqlServer" => "SYSDATETIME()",
            _ => throw new NotSupportedException(),
        };
        painter.Property<DateTime>("Created").HasDefaultValueSql(now);
        var colours = string.Join(", ", Enum.GetValues<Colour>().Select(c => $"'{c}'"));
        painter.ToTable(t => t.HasCheckConstraint($"CK_{nameof(Painter)}_Colour", $"[Colour] IN ({colours})"));
    }
}
