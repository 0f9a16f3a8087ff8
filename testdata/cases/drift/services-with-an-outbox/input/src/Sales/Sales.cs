using Microsoft.EntityFrameworkCore;
namespace Sales;
public class Order { public int Id { get; set; } }
public class OutboxMessage { public int Id { get; set; }  }
public class SalesContext : DbContext
{
    public DbSet<Order> Orders { get; set; }
    public DbSet<OutboxMessage> Outbox { get; set; }
}
