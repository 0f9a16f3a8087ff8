public class Screen
{
    private readonly IOrders _orders;
    private readonly Basket _basket;

    public int Total() => _orders.Count(2020);

    public int Items() => _basket.Count(2020);

    public string Title() => "Update your order " + Items() + " and select a date from the list";
}
