using System.Data.Entity;
using System.Data.Entity.Infrastructure;

public partial class StoreEntities : DbContext
{
    protected override void OnModelCreating(DbModelBuilder modelBuilder) { throw new UnintentionalCodeFirstException(); }
    public virtual DbSet<Buyer> Buyers { get; set; }
}

public partial class Buyer { public int Id { get; set; } }
