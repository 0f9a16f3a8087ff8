public class Returns
{
    public void TakeBack(Order returned) => returned.ChangeStatus(OrderStatus.Cancelled);
}
