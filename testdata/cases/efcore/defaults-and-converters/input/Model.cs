using Microsoft.EntityFrameworkCore;
using Microsoft.EntityFrameworkCore.Storage.ValueConversion;

namespace App;

public enum Level : short { Low = 1, High = Low << 2 }
public readonly record struct Percent(double Value);
public record Tag(string Text) { public static implicit operator string(Tag tag) => tag.Text; public static Tag From(string text) => new(text); }
public class Json<T>() : ValueConverter<T, string>(v => "", v => default!);

public class Sample
{
    public int Id { get; set; }
    public decimal Price { get; set; }
    public double Ratio { get; set; }
    public float Weight { get; set; }
    public Guid Token { get; set; }
    public DateTime Since { get; set; }
    public DateOnly Day { get; set; }
    public TimeSpan Pause { get; set; }
    public DateTimeOffset Seen { get; set; }
    public char Grade { get; set; }
    public string Plain { get; set; } = "";
    public Level Level { get; set; }
    public Level Named { get; set; }
    public bool Flag { get; set; }
    public bool YesNo { get; set; }
    public bool Bit { get; set; }
    public Percent Share { get; set; }
    public Percent? Spare { get; set; }
    public Tag Tag { get; set; } = null!;
    public List<Tag> Tags { get; set; } = [];
    public string[] Words { get; set; } = [];
    public DateTime Ticks { get; set; }
    public DateTime? Utc { get; set; }
    public Guid Bytes { get; set; }
    public Uri? Link { get; set; }
    public decimal Cents { get; set; }
    public ulong Version { get; set; }
    public string Hashed { get; set; } = "";
}

public class SampleContext(DbContextOptions options) : DbContext(options)
{
    protected override void OnModelCreating(ModelBuilder builder) => builder.Entity<Sample>(e =>
    {
        var percent = new ValueConverter<Percent, double>(p => p.Value, v => new Percent(v));
        e.Property(s => s.Price).HasDefaultValue(0m);
        e.Property(s => s.Ratio).HasDefaultValue(1.5);
        e.Property(s => s.Weight).HasDefaultValue(2f);
        e.Property(s => s.Token).HasDefaultValue(Guid.Empty);
        e.Property(s => s.Since).HasDefaultValue(new DateTime(2020, 3, 4));
        e.Property(s => s.Day).HasDefaultValue(new DateOnly(2021, 12, 31));
        e.Property(s => s.Pause).HasDefaultValue(TimeSpan.FromMinutes(90));
        e.Property(s => s.Seen).HasDefaultValue(DateTimeOffset.MinValue);
        e.Property(s => s.Grade).HasDefaultValue('A');
        e.Property(s => s.Plain).IsUnicode(false).HasDefaultValue(string.Empty);
        e.Property(s => s.Level).HasDefaultValue(Level.High);
        e.Property(s => s.Named).HasConversion(v => v.ToString().ToLower(), v => Level.Low).HasDefaultValue(Level.High);
        e.Property(s => s.Flag).HasDefaultValue(false);
        e.Property(s => s.YesNo).HasConversion(new BoolToStringConverter("no", "yes")).HasDefaultValue(true);
        e.Property(s => s.Bit).HasConversion(new BoolToZeroOneConverter<short>());
        e.Property(s => s.Share).HasConversion(percent);
        e.Property(s => s.Spare).HasConversion(p => p!.Value.Value, v => new Percent(v));
        e.Property(s => s.Tag).HasConversion(t => (string)t, v => Tag.From(v));
        e.Property(s => s.Tags).HasConversion(new Json<List<Tag>>());
        e.Property(s => s.Words).HasConversion(v => string.Join(';', v), v => v.Split(';', StringSplitOptions.None));
        e.Property(s => s.Ticks).HasConversion(v => v.Ticks, v => new DateTime(v));
        e.Property(s => s.Utc).HasConversion(v => v.HasValue ? v.Value.ToUniversalTime() : v, v => v);
        e.Property(s => s.Bytes).HasConversion<byte[]>();
        e.Property(s => s.Link).HasConversion(v => v!.ToString(), v => new Uri(v)).HasMaxLength(2000);
        e.Property(s => s.Cents).HasConversion(v => (long)(v * 100), v => v / 100m);
        e.Property(s => s.Version).HasConversion<byte[]>().IsRowVersion();
        e.Property(s => s.Hashed).HasConversion(new ValueConverter<string, string>(v => v, v => v, new ConverterMappingHints(size: 64, unicode: false)));
    });
}
