public class Rows
{
    public void Load()
    {
        using var r = Vendor.Open(Environment.GetEnvironmentVariable("LETS_CONNECTION_STRING"));
        while (r.Read())
        {
            Use(r.GetInt32(0));
            Use(Values.ToGuid(r["Key"]));
        }
    }
}
