using System.Data.Entity.Migrations;

public partial class Start : DbMigration
{
    public override void Up()
    {
        CreateTable("dbo.Teams", c => new { Id = c.Int(nullable: false, identity: true), Name = c.String(maxLength: 50) })
            .PrimaryKey(t => t.Id)
            .Index(t => t.Name, unique: true);
        CreateTable("dbo.Players", c => new
            {
                Id = c.Guid(nullable: false, identity: true),
                TeamId = c.Int(nullable: false),
                Fee = c.Decimal(nullable: false, precision: 10, scale: 2),
                Old = c.Boolean(),
            })
            .PrimaryKey(t => t.Id)
            .ForeignKey("dbo.Teams", t => t.TeamId, cascadeDelete: true)
            .Index(t => t.TeamId);
    }
}
