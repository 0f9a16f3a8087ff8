public class Billing(ShopContext db)
{
    public async Task Collect()
    {
        foreach (var due in await db.Orders.Where(o => o.Status == OrderStatus.Placed).ToListAsync())
        {
            due.Status = OrderStatus.Paid;
        }
    }

    public OrderView Preview()
    {
        var order = new OrderView();
        order.Status = OrderStatus.Shipped;
        return order;
    }

    public Order Import()
    {
        var order = new Order();
        order.Status = OrderStatus.Paid;
        return order;
    }
}

public class CreateOrderCommandValidator : AbstractValidator<CreateOrderCommand>
{
    private const int MostLines = 50;

    public CreateOrderCommandValidator()
    {
        RuleFor(c => c.Lines).GreaterThan(0).LessThanOrEqualTo(MostLines);
        When(c => c.Lines > 9, () => RuleFor(c => c.Tracking).NotEmpty().WithMessage("Track large orders."));
        RuleFor(c => c.Coupon).NotEmpty();
    }
}
