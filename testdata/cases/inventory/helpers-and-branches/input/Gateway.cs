using System.Data;
using Cmd = System.Data.SqlClient.SqlCommand;

namespace Harbour;

public abstract class Gateway
{
    protected IDbConnection Link;

    protected int Proc(string name, params IDataParameter[] values)
    {
        using var command = Link.CreateCommand();
        command.CommandType = CommandType.StoredProcedure;
        command.CommandText = name;
        return command.ExecuteNonQuery();
    }

    protected object One(int timeout, string text) => Send(text);

    private object Send(string text) => new Cmd(text).ExecuteScalar();
}
