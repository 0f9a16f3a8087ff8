using System.ComponentModel.DataAnnotations;
using System.ComponentModel.DataAnnotations.Schema;
using Microsoft.EntityFrameworkCore;

namespace App;

public interface IHasOwner { string Owner { get; set; } }

public abstract class Base<T>
{
    public virtual int Id { get; protected set; }
    [MaxLength(10)] public virtual string Code { get; set; } = "";
    public virtual string Dropped { get; set; } = "";
    public string Hidden { get; set; } = "";
    public T Value { get; set; } = default!;
    public T? Maybe { get; set; }
    public abstract string Kind { get; }
}

public class Thing : Base<string>, IHasOwner
{
    private string _secret = "";
    private readonly List<Part> _parts = [];
    private int _count;

    public override string Code { get; set; } = "";
    [NotMapped] public override string Dropped { get; set; } = "";
    public new int Hidden { get; set; }
    public override string Kind => "thing";
    string IHasOwner.Owner { get; set; } = "";
    public string WriteOnly { set => _secret = value; }
    public string Guarded { private get; set; } = "";
    public IEnumerable<Part> Parts => _parts;
    [BackingField(nameof(_count))] public int Count => _count;
    [Column("Shown")] internal string Internal { get; set; } = "";
    public required string Needed { get; init; }
    [System.Diagnostics.CodeAnalysis.MaybeNull] public string Perhaps { get; set; } = "";
    [Required] public int? Must { get; set; }
    [ConcurrencyCheck, DatabaseGenerated(DatabaseGeneratedOption.Computed)] public DateTime Changed { get; set; }
    [MaxLength(5), StringLength(9)] public string Both { get; set; } = "";
    public DayOfWeek Day { get; set; }
    public IReadOnlyList<int> Numbers { get; set; } = [];
}

public class Part : Base<int> { public override string Kind => "part"; }

public class ThingContext(DbContextOptions options) : DbContext(options)
{
    internal DbSet<Thing> Things { get; set; }
    protected override void OnModelCreating(ModelBuilder builder) => builder.Entity<Thing>().Property("_secret");
}
