using System.Reflection;
using Microsoft.EntityFrameworkCore;
using Microsoft.EntityFrameworkCore.Storage.ValueConversion;

namespace App;

public interface ISoftDelete { bool IsDeleted { get; set; } }
public interface IModule { void Map(ModelBuilder builder); }
public abstract class Entity<TKey> { public TKey Id { get; set; } = default!; }

[AttributeUsage(AttributeTargets.Property)]
public class MoneyAttribute(int scale) : Attribute { public int Scale { get; } = scale; }

public enum State { Open, Closed }

public class Account : Entity<int>, ISoftDelete
{
    public bool IsDeleted { get; set; }
    [Money(4)] public decimal Balance { get; set; }
    public State State { get; set; }
    public State? Previous { get; set; }
    public DateTime OpenedAt { get; set; }
}

public class Branch : Entity<Guid> { public string Name { get; set; } = ""; public DateTime? ClosedAt { get; set; } }

public class BranchModule : IModule
{
    public void Map(ModelBuilder builder) => builder.Entity<Branch>().HasAlternateKey(b => b.Name);
}

public class BankContext(DbContextOptions options) : DbContext(options)
{
    private static readonly MethodInfo SoftDelete =
        typeof(BankContext).GetMethod(nameof(ConfigureSoftDelete), BindingFlags.NonPublic | BindingFlags.Static)!;

    protected override void OnModelCreating(ModelBuilder builder)
    {
        var types = Assembly.GetExecutingAssembly().GetTypes().Where(t => t is { IsClass: true, IsAbstract: false }).ToList();
        var entities = from type in types
                       where type.BaseType is { IsGenericType: true } parent && parent.GetGenericTypeDefinition() == typeof(Entity<>)
                       select type;
        foreach (var type in entities) builder.Entity(type).ToTable($"All{type.Name}", "bank");
        types.Where(t => t.GetInterfaces().Contains(typeof(IModule)))
            .Select(Activator.CreateInstance).Cast<IModule>().ToList()
            .ForEach(module => module.Map(builder));

        foreach (var entity in builder.Model.GetEntityTypes())
        {
            if (entity.ClrType.IsAssignableTo(typeof(ISoftDelete))) SoftDelete.MakeGenericMethod(entity.ClrType).Invoke(null, [builder]);
            foreach (var property in entity.GetProperties())
            {
                var type = Nullable.GetUnderlyingType(property.ClrType) ?? property.ClrType;
                if (property.PropertyInfo?.GetCustomAttribute<MoneyAttribute>() is { } money)
                {
                    property.SetPrecision(19);
                    property.SetScale(money.Scale);
                }
                else if (type.IsEnum)
                {
                    var converter = typeof(EnumToStringConverter<>).MakeGenericType(type);
                    property.SetValueConverter((ValueConverter)Activator.CreateInstance(converter)!);
                    property.SetMaxLength(Enum.GetNames(type).Max(name => name.Length));
                }
                switch (Type.GetTypeCode(type))
                {
                    case TypeCode.DateTime when property.Name.EndsWith("At"):
                        property.SetColumnType("datetime2(0)");
                        break;
                }
            }
        }
    }

    private static void ConfigureSoftDelete<T>(ModelBuilder builder) where T : class, ISoftDelete
    {
        builder.Entity<T>().HasQueryFilter(e => !e.IsDeleted);
        builder.Entity<T>().HasIndex(e => e.IsDeleted).HasFilter($"[{nameof(ISoftDelete.IsDeleted)}] = 0");
    }
}
