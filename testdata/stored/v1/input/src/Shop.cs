using System.ComponentModel.DataAnnotations;
using Microsoft.EntityFrameworkCore;

public enum OrderStatus { Open, Paid }

public class Order
{
    public int Id { get; set; }
    public int CustomerId { get; set; }
    public OrderStatus Status { get; private set; } = OrderStatus.Open;
    [Range(0, 5000), Precision(9, 2)]
    public decimal Total { get; set; }

    public void Pay()
    {
        if (Status != OrderStatus.Open) throw new InvalidOperationException();
        Status = OrderStatus.Paid;
    }
}

public class ShopContext : DbContext
{
    public DbSet<Order> Orders { get; set; }
}
