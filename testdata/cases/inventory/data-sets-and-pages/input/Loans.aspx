<%@ Page Language="C#" %>
<script runat="server">
    void Page_Load(object sender, EventArgs e)
    {
        var loans = new LoansTableAdapter();
        Grid.DataSource = loans.GetData();
        new SqlCommand("DELETE FROM dbo.Holds WHERE Id = " + Request["id"]).ExecuteNonQuery();
    }
</script>
<%-- <asp:SqlDataSource SelectCommand="SELECT Id FROM dbo.Gone" /> --%>
<asp:SqlDataSource ID="Due" runat="server" ConnectionString='<%$ ConnectionStrings:Library %>'
    SelectCommand="dbo.ListDue" SelectCommandType="StoredProcedure">
  <SelectParameters><asp:Parameter Name="Days" /><asp:Parameter Name="Count" Direction="Output" /></SelectParameters>
</asp:SqlDataSource>
