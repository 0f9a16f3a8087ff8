using System.Data.Common;
using System.Transactions;
using Microsoft.Data.SqlClient;
using Microsoft.EntityFrameworkCore;

public enum Stage { Open = 3, Paid }

public interface IOrders { int Count(int year); }

public class Orders(DbContext db, DbProviderFactory factory) : IOrders
{
    static string Recent => "SELECT Id FROM dbo.Orders WHERE Stage = " + (int)Stage.Paid;

    public int Count(int year) => db.Database.SqlQuery<int>($"SELECT COUNT(*) FROM dbo.Orders WHERE Year = {year}").Single();

    public int Count(string name, bool exact) => db.Database.ExecuteSqlRaw(string.Concat("DELETE dbo.Orders WHERE Name = '", name, "'"));

    public void Later(int id)
    {
        FormattableString text = $"UPDATE dbo.Orders SET Stage = 4 WHERE Id = {id}";
        db.Database.ExecuteSql(text);
    }

    public string Note(string order)
    {
        using var scope = new TransactionScope();
        using var link = factory.CreateConnection();
        var command = link.CreateCommand();
        command.CommandText = Recent + order switch { "new" => " ORDER BY Id DESC", _ => " ORDER BY Id" };
        try
        {
            using var rows = command.ExecuteReader();
            return rows["Note"] as string;
        }
        catch (Exception fault) when (fault.InnerException is SqlException { Number: 1205 })
        {
            return null;
        }
    }

    public void Tidy(SqlConnection link, Dictionary<string, string> tables)
    {
        string table = null;
        tables.TryGetValue("old", out table);
        Run("DROP TABLE " + table);
        void Run(string text) => new SqlCommand(text, link).ExecuteNonQuery();
    }

    public void Pick(SqlConnection link, bool all)
    {
        SqlCommand command;
        if (all) command = new SqlCommand("dbo.AllOrders", link);
        else command = new SqlCommand("dbo.SomeOrders", link);
        command.CommandType = System.Data.CommandType.StoredProcedure;
        command.Parameters.AddRange(new[] { new SqlParameter("@Year", 1) });
        new SqlDataAdapter(command).Fill(null);
    }

#if false
    void Dead(SqlConnection link) { new SqlCommand("SELECT 1 FROM dbo.Dead", link); }
#else
    void Dead() { }
#endif
}
