using Microsoft.EntityFrameworkCore;

namespace App;

public class Site { public string Id { get; set; } = ""; public Setup? Setup { get; set; } public List<Gate> Gates { get; set; } = []; }
public class Setup { public string SiteId { get; set; } = ""; public string Secret { get; set; } = ""; }
public class Gate { public int Id { get; set; } public string? SiteId { get; set; } public Site? Site { get; set; } public List<Log> Logs { get; set; } = []; }
public class Log { public int Id { get; set; } public int GateId { get; set; } public Gate Gate { get; set; } = null!; public Clerk? Clerk { get; set; } }
public class Clerk { public int Id { get; set; } public List<Log> Logs { get; set; } = []; }
public class AppDb : DbContext {
    public DbSet<Site> Sites { get; set; }
    public DbSet<Setup> Setups { get; set; }
    protected override void OnModelCreating(ModelBuilder model) {
        foreach (var entity in model.Model.GetEntityTypes()) entity.SetSchema("app");
        model.Entity<Site>().HasOne(s => s.Setup);
        model.Entity<Setup>().HasKey(s => s.SiteId);
        model.Entity<Site>().HasMany(s => s.Gates).WithOne().OnDelete(DeleteBehavior.Cascade);
        model.Entity<Gate>().HasOne(g => g.Site);
        model.Entity<Site>().HasMany(s => s.Gates).WithOne(g => g.Site);
        model.Entity<Gate>().HasMany(g => g.Logs);
        model.Entity<Clerk>().HasMany(c => c.Logs).WithOne(l => l.Clerk).IsRequired();
    }
}
