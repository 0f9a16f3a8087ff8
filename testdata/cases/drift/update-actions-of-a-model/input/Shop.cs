using Microsoft.EntityFrameworkCore;

public class Order { public int Id { get; set; } }

public class Line { public int Id { get; set; } public int OrderId { get; set; } public Order Order { get; set; } }

public class ShopContext : DbContext
{
    public DbSet<Order> Orders { get; set; }
    public DbSet<Line> Lines { get; set; }
}
