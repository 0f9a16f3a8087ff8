using System.Data;
using System.Data.SqlClient;
using System.Text;

namespace Harbour;

public partial class Berths : Gateway
{
    private static readonly string Table = "dbo." + nameof(Berths);
    private readonly string _latest;
    private string _filter = "1 = 1";

    public Berths(string schema) { _latest = $"SELECT MAX(Id) FROM {schema}.Berths"; }

    public void Narrow(string filter) => _filter = filter;

    public int Free(int id) => Proc("dbo.FreeBerth", new SqlParameter("@Id", id), new SqlParameter("@Was", SqlDbType.Int) { Direction = ParameterDirection.Output });

    public object Latest() => One(5, _latest);

    public object Narrowed() => One(5, "SELECT COUNT(*) FROM " + Table + " WHERE " + _filter);

    public object Sorted(bool byName, int? depth)
    {
        string sql = "SELECT Id FROM " + Table;
        if (depth != null) sql = sql + " WHERE Depth > @depth";
        if (byName) sql += " ORDER BY Name"; else sql += " ORDER BY Id";
        return One(5, sql);
    }

    public object Joined(string name)
    {
        var tests = new List<string> { "IsOpen = 1" };
        if (name != null) tests.Add("Name = " + Quoted(name));
        return One(5, "SELECT Id FROM dbo.Berths WHERE " + string.Join(" AND ", tests));
    }

    private static string Quoted(string value) => "'" + value.Replace("'", "''") + "'";

    public object Stamped(string quay) => One(5, "SELECT Id FROM #Q# WHERE Id = 1".Replace("#Q#", quay));

    public void Twice(SqlConnection connection)
    {
        SqlCommand command = new("dbo.OpenQuay", connection) { CommandType = CommandType.StoredProcedure };
        command.Parameters.AddWithValue("Quay", 1);
        command.ExecuteNonQuery();
        command.Parameters.Clear();
        command.CommandType = CommandType.Text;
        command.CommandText = "DELETE FROM dbo.Holds";
        command.ExecuteNonQuery();
    }

#if LEGACY
    public T Old<T>(ref int tries) where T : class, new() => (T)One(1, "SELECT TOP 1 Name FROM dbo.OldBerths" + Hint);
#endif

    [Report("SELECT Name FROM dbo.Pilots")]
    public string Title => "Select a berth from the list";

    public void Purge()
    {
        foreach (var table in new[] { "dbo.Holds", "dbo.Calls" })
            One(5, new StringBuilder("TRUNCATE TABLE ").Append(table).ToString());
    }
}
