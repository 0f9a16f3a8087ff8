using System.Data;
using Dapper;

namespace Bookshop.Data;

public class SalesReports(IDbConnection connection)
{
    public decimal RevenueSince(DateTime start) =>
        connection.ExecuteScalar<decimal>("SELECT SUM(Total) FROM dbo.Orders WHERE PlacedAt >= @start", new { start });

    public void Recalculate(int orderId) =>
        connection.Execute("dbo.RecalculateOrder", new { OrderId = orderId }, commandType: CommandType.StoredProcedure);
}
