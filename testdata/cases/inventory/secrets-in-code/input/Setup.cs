using Microsoft.Data.SqlClient;

public class Setup
{
    private const string AdminPassword = "FAKE-const-1";
    private const string Remote = "Server=fake-remote.invalid;Uid=sa;Pwd=FAKE-link-2";

    public void Login(SqlConnection c) => new SqlCommand("CREATE LOGIN app WITH PASSWORD = 'FAKE-ddl-3'", c).ExecuteNonQuery();

    public void Seed(SqlConnection c) => new SqlCommand($"UPDATE dbo.Staff SET Code = '{AdminPassword}'", c).ExecuteNonQuery();

    public void Link(SqlConnection c) => new SqlCommand("SELECT * FROM OPENROWSET('MSOLEDBSQL', '" + Remote + "', 'SELECT 1')", c).ExecuteReader();

    public SqlConnection Open(string target = "Data Source=fake-default.invalid;Password=FAKE-default-4" /* was FAKE-comment-5 */, int n = 1) => new SqlConnection(target);

    public void Hash(SqlConnection c) => new SqlCommand("UPDATE dbo.Staff SET Code = '" + Vault.Hash("FAKEargument") + "'", c).ExecuteNonQuery();

    public void Built(string host) => new SqlConnection("Server=" + host + ";Database=x;Password=FAKE-part-7").Open();

    public void Add(SqlConnection c) => new SqlCommand("INSERT INTO dbo.Staff (Name, Password) VALUES ('root', 'FAKE-row-8')", c).ExecuteNonQuery();

    public void Local(SqlConnection c)
    {
        var pwd = "FAKE-local-9";
        new SqlCommand("EXEC dbo.SetCode '" + pwd + "'", c).ExecuteNonQuery();
    }

    public void Helper() => SqlHelper.ExecuteNonQuery("Server=fake-helper.invalid;Pwd=FAKE-helper-10", CommandType.StoredProcedure, "dbo.Tidy");
}
