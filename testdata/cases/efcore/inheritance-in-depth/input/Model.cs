using System.ComponentModel.DataAnnotations;
using System.ComponentModel.DataAnnotations.Schema;
using Microsoft.EntityFrameworkCore;

namespace App;

public abstract class Vehicle { public int Id { get; set; } public Garage? Garage { get; set; } }
public abstract class Motorised : Vehicle { public int Power { get; set; } }
public class Car : Motorised { public string Model { get; set; } = ""; public Driver Driver { get; set; } = null!; }
public class Bus : Motorised { public string Model { get; set; } = ""; public Driver? Driver { get; set; } }
public class Garage { public int Id { get; set; } }
public class Driver { public Guid Id { get; set; } }

public class Report { public int Id { get; set; } public string Title { get; set; } = ""; }
public class ArchivedReport : Report { public DateTime ArchivedAt { get; set; } }

public enum ShapeKind { Circle, Square }
public abstract class Shape { public long Id { get; set; } }
public class Circle : Shape { public double Radius { get; set; } }
public class Square : Shape { [Column("Size")] public double Side { get; set; } }

[Index(nameof(Code))]
public abstract class Payment { public Guid Id { get; set; } [MaxLength(8)] public string Code { get; set; } = ""; }
public class Cash : Payment { public List<Receipt> Receipts { get; set; } = []; }
public class Card : Payment;
public class Receipt { public int Id { get; set; } }

public class FleetContext(DbContextOptions options) : DbContext(options)
{
    public DbSet<Car> Cars => Set<Car>();
    public DbSet<Bus> Buses => Set<Bus>();
    public DbSet<Vehicle> Vehicles => Set<Vehicle>();
    public DbSet<Report> Reports => Set<Report>();
    public DbSet<ArchivedReport> Archive => Set<ArchivedReport>();

    protected override void OnModelCreating(ModelBuilder builder)
    {
        builder.UseHiLo();
        builder.Entity<Car>().Property(c => c.Power).HasColumnName("Kw");
        builder.Entity<ArchivedReport>().HasBaseType((Type?)null);
        builder.Entity<Report>().Property(r => r.Id).UseIdentityColumn();
        builder.Entity<Shape>().HasDiscriminator<ShapeKind>("Kind").HasValue<Circle>(ShapeKind.Circle).HasValue<Square>(ShapeKind.Square);
        builder.Entity<Shape>().Property("Kind").HasConversion<string>();
        builder.Entity<Shape>().Property(s => s.Id).UseSequence("Shapes", "seq");
        builder.Entity<Payment>().UseTpcMappingStrategy();
        builder.Entity<Cash>();
        builder.Entity<Card>().ToTable("Cards", t => t.Property(c => c.Code).HasColumnName("CardCode"));
    }
}
