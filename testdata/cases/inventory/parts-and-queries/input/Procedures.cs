using System.Data;
using Microsoft.Data.SqlClient;

public class Procedures
{
    private void Run(string name) => new SqlCommand("dbo.Let_" + name) { CommandType = CommandType.StoredProcedure }.ExecuteNonQuery();

    private void Retry(string sql) => Policy.Do(text => SqlHelper.ExecuteNonQuery(Link, CommandType.StoredProcedure, text), sql);

    public void Close()
    {
        Run("Close");
        Retry("TidyUp");
        Vendor.Call("usp_Archive");
    }
}
