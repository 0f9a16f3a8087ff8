using System.Data.Entity.Migrations;

public partial class Loosen : DbMigration
{
    public override void Up()
    {
        DropForeignKey("dbo.Players", "TeamId", "dbo.Teams");
        DropIndex("dbo.Players", new[] { "TeamId" });
        RenameColumn(table: "dbo.Players", name: "TeamId", newName: "Club");
        AlterColumn("dbo.Players", "Club", c => c.Int());
        AddColumn("dbo.Players", "Joined", c => c.DateTime(nullable: false, precision: 7, storeType: "datetime2", defaultValueSql: "GETDATE()"));
        DropColumn("dbo.Players", "Old");
        CreateIndex("dbo.Players", "Club");
        AddForeignKey("dbo.Players", "Club", "dbo.Teams", "Id");
        Sql("ALTER TABLE dbo.Teams ADD Motto varchar(80) NULL");
    }
}
