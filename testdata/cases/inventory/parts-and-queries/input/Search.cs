using System.Data;
using System.Text;
using Microsoft.Data.SqlClient;

public class Search
{
    public void ByTown(string town)
    {
        var sql = new StringBuilder("SELECT Id FROM dbo.Flats");
        AddTown(sql, town);
        new SqlCommand(sql.ToString());
    }

    private void AddTown(StringBuilder sql, string town) => sql.Append(" WHERE Town = '" + town + "'");

    public void AddLet(StringBuilder sql) => sql.Append(" AND IsLet = @isLet");

    public string Order(string column) => " ORDER BY " + column;

    public void Extend(SqlCommand command, int floor)
    {
        command.CommandText = "SELECT Id FROM dbo.Lifts";
        command.CommandText = command.CommandText + " WHERE Floor = " + floor;
        command.Parameters.Add("@Ids", SqlDbType.Structured);
    }

    protected virtual string Column() => "";

    public void Sorted() => new SqlCommand("SELECT Id FROM dbo.Flats ORDER BY " + Column());
}
