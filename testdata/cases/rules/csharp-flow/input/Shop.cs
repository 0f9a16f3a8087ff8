using Microsoft.EntityFrameworkCore;

public class ShopContext : DbContext { public DbSet<Order> Orders { get; set; } public DbSet<Ticket> Tickets { get; set; } }

public enum OrderStatus { Draft, Placed, Paid, Shipped, Cancelled }
public enum TicketPhase { Open, Working, Solved, Closed }

public class Order
{
    public Order() { Status = OrderStatus.Draft; }
    public int Id { get; set; }
    public int Lines { get; set; }
    public string? Tracking { get; set; }
    public OrderStatus Status { get; set; }
    private bool CanCancel => Status is OrderStatus.Draft or OrderStatus.Placed;

    public void Place()
    {
        Ensure(OrderStatus.Draft);
        if (Lines <= 0) throw new InvalidOperationException();
        MoveTo(OrderStatus.Placed);
    }

    public void Cancel()
    {
        if (!CanCancel) return;
        Status = OrderStatus.Cancelled;
    }

    public void Advance() => Status = Status switch
    {
        OrderStatus.Paid when Tracking is not null => OrderStatus.Shipped,
        _ => throw new InvalidOperationException(),
    };

    public void Force(OrderStatus status) => Status = status;

    public void Validate()
    {
        if (Status == OrderStatus.Shipped && Tracking == null) throw new Exception("A shipped order has a tracking code.");
    }

    public void ChangeStatus(OrderStatus next) { if (Status == OrderStatus.Shipped) Status = next; }

    private void Ensure(OrderStatus expected) { if (Status != expected) throw new InvalidOperationException(); }
    private void MoveTo(OrderStatus next) { Status = next; }
}

public class Ticket
{
    private static readonly Dictionary<TicketPhase, TicketPhase[]> Allowed = new()
    {
        { TicketPhase.Open, new[] { TicketPhase.Working, TicketPhase.Closed } },
        { TicketPhase.Working, [TicketPhase.Solved] },
        { TicketPhase.Solved, [TicketPhase.Closed] },
    };

    public int Id { get; set; }
    public TicketPhase Phase { get; private set; }

    public void Close() => Change(TicketPhase.Closed);

    private void Change(TicketPhase next)
    {
        if (!Allowed[Phase].Contains(next)) throw new InvalidOperationException();
        Phase = next;
    }
}
