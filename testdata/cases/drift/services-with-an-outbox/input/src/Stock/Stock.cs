using Microsoft.EntityFrameworkCore;
namespace Stock;
public class Item { public int Id { get; set; } }
public class OutboxMessage { public int Id { get; set; } public int Tries { get; set; } }
public class StockContext : DbContext
{
    public DbSet<Item> Items { get; set; }
    public DbSet<OutboxMessage> Outbox { get; set; }
}
