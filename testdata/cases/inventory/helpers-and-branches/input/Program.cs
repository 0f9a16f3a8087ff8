using Dapper;
using Harbour;
using Microsoft.Data.SqlClient;

await using SqlConnection db = new(args[0]);
var values = new DynamicParameters(new { Quay = 1 });
values.Add("@Count", dbType: System.Data.DbType.Int32, direction: System.Data.ParameterDirection.Output);
await db.ExecuteAsync(new CommandDefinition("dbo.CountBerths", values, commandType: System.Data.CommandType.StoredProcedure));
db.Query<int>(Resources.Idle);
new Berths("dbo").Latest();
