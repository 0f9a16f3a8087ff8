namespace Bookshop.Entities;

public enum OrderStatus { Placed, Paid, Shipped, Cancelled }

public class Order
{
    public int Id { get; set; }
    public int CustomerId { get; set; }
    public Customer Customer { get; set; } = null!;
    public OrderStatus Status { get; private set; }
    public decimal Total { get; set; }
    public DateTime PlacedAt { get; set; }
    public DateTime? ShippedAt { get; private set; }
    public List<OrderLine> Lines { get; set; } = [];

    public void Pay()
    {
        if (Status != OrderStatus.Placed) throw new InvalidOperationException("Only a placed order can be paid.");
        Status = OrderStatus.Paid;
    }

    public void Ship(DateTime now)
    {
        if (Status != OrderStatus.Paid) throw new InvalidOperationException("Only a paid order can be shipped.");
        Status = OrderStatus.Shipped;
        ShippedAt = now;
    }

    public void Cancel()
    {
        if (Status is OrderStatus.Placed or OrderStatus.Paid) Status = OrderStatus.Cancelled;
    }
}

public class OrderLine
{
    public int Id { get; set; }
    public int OrderId { get; set; }
    public int BookId { get; set; }
    public Book Book { get; set; } = null!;
    public int Quantity { get; set; }
    public decimal UnitPrice { get; set; }
    public decimal? LineTotal { get; private set; }
}
