using System.Data;

public interface ILinks { IDbConnection Take(); }

public class Reports(BillingDbContext billing)
{
    public object Unpaid() => billing.Invoices.Where(i => !i.IsPaid).ToList();

    public object Aged(int days) => billing.Database.SqlQuery<int>("dbo.AgedDebts @Days", days);
}
