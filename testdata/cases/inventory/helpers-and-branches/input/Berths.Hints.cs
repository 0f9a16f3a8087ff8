namespace Harbour;

public partial class Berths
{
    private const string Hint = " WITH (NOLOCK)";
}
