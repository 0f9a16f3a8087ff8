using Microsoft.EntityFrameworkCore;

public class Order
{
    public int Id { get; set; }
    public string Code { get; set; }
    public int Weight { get; set; }
}

public class ShopContext : DbContext
{
    public DbSet<Order> Orders { get; set; }

    protected override void OnModelCreating(ModelBuilder builder)
    {
        builder.HasDefaultSchema(Environment.GetEnvironmentVariable("SCHEMA"));
        builder.UseChatStore();
    }
}
