package main

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// input generates a repository once. Every writer describes the same tables: table n refers to table n/2.
func (b *bench) input(kind string, tables int, writers ...func(folder string, tables int)) string {
	folder := filepath.Join(b.work, fmt.Sprintf("%s-%d", kind, tables))
	if _, err := os.Stat(folder); err != nil {
		must(0, os.RemoveAll(folder+".partial"))
		for _, writer := range writers {
			writer(folder+".partial", tables)
		}
		must(0, os.Rename(folder+".partial", folder))
	}
	return folder
}

func name(table int) string {
	nouns := []string{"Order", "Invoice", "Shipment", "Account", "Ticket", "Contract", "Payment"}
	return fmt.Sprintf("%s%d", nouns[table%len(nouns)], table)
}

// fill puts a table's name for {T} and its parent's for {P}.
func fill(template string, table int) string {
	return strings.ReplaceAll(strings.ReplaceAll(template, "{T}", name(table)), "{P}", name(table/2))
}

func fillAll(template string, tables int) string {
	var text strings.Builder
	for table := range tables {
		text.WriteString(fill(template, table))
	}
	return text.String()
}

const createTable = `CREATE TABLE [dbo].[{T}] (
    [Id]        INT             IDENTITY (1, 1) NOT NULL,
    [OwnerId]   INT             NULL,
    [Number]    NVARCHAR (20)   NOT NULL,
    [Title]     NVARCHAR (200)  NOT NULL,
    [Notes]     NVARCHAR (MAX)  NULL,
    [Total]     DECIMAL (18, 2) NOT NULL,
    [IsClosed]  BIT             NOT NULL,
    [CreatedAt] DATETIME2 (7)   NOT NULL,
    CONSTRAINT [PK_{T}] PRIMARY KEY CLUSTERED ([Id] ASC),
    CONSTRAINT [CK_{T}_Total] CHECK ([Total] >= (0)),
    CONSTRAINT [FK_{T}_{P}_OwnerId] FOREIGN KEY ([OwnerId]) REFERENCES [dbo].[{P}] ([Id])
);
GO
CREATE NONCLUSTERED INDEX [IX_{T}_OwnerId] ON [dbo].[{T}] ([OwnerId] ASC);
GO
`

const createProcedure = `CREATE PROCEDURE [dbo].[Close{T}]
    @Id INT,
    @Before DATETIME2 = NULL
AS
BEGIN
    SET NOCOUNT ON;
    DECLARE @Total DECIMAL (18, 2);
` + procedureStep + procedureStep + procedureStep + procedureStep + "END\nGO\n"

const procedureStep = `    -- Close what is paid, and report the rest.
    SELECT @Total = SUM(c.[Total]) FROM [dbo].[{T}] AS c WHERE c.[OwnerId] = @Id AND c.[IsClosed] = 0;
    IF @Total IS NULL OR @Total = 0
    BEGIN
        UPDATE [dbo].[{T}] SET [IsClosed] = 1, [Notes] = CONCAT([Notes], N' closed') WHERE [Id] = @Id;
    END
    SELECT TOP (10) c.[Number], c.[Title], p.[Title] AS [Owner], CASE WHEN c.[Total] > 100 THEN N'large' ELSE N'small' END AS [Size]
    FROM [dbo].[{T}] AS c
    LEFT JOIN [dbo].[{P}] AS p ON p.[Id] = c.[OwnerId]
    WHERE c.[CreatedAt] < COALESCE(@Before, SYSUTCDATETIME())
    ORDER BY c.[CreatedAt] DESC;
`

func writeProject(folder string, tables int) {
	write(folder+"/database/Shop.sqlproj", `<Project><Sdk Name="Microsoft.Build.Sql" Version="2.0.0" /></Project>`)
	for table := range tables {
		write(fill(folder+"/database/dbo/Tables/{T}.sql", table), fill(createTable, table))
	}
}

func writeProcedures(folder string, tables int) {
	for table := range tables {
		write(fill(folder+"/database/dbo/Procedures/Close{T}.sql", table), fill(createProcedure, table))
	}
}

const insertRow = "INSERT INTO [dbo].[{T}] ([Number], [Title], [Total], [IsClosed], [CreatedAt]) VALUES (N'A-1', N'It''s a row; GO on', 12.50, 0, '2024-01-01');\n"

func writeMigrations(folder string, tables int) {
	const alter = "ALTER TABLE [dbo].[{T}] ADD [Reference] NVARCHAR (50) NULL;\nGO\n"
	for table := range tables {
		write(fmt.Sprintf("%s/migrations/V%d__add.sql", folder, table+1), fill(createTable+strings.Repeat(insertRow, 5)+"GO\n"+createProcedure+alter, table))
	}
}

func writeDump(folder string, tables int) {
	must(0, os.MkdirAll(folder, 0o777))
	file := must(os.Create(folder + "/dump.sql"))
	out := bufio.NewWriter(file)
	for table := range tables {
		out.WriteString(fill(createTable, table))
		batch := strings.Repeat(fill(insertRow, table), 100) + "GO\n"
		for range (1 << 30) / tables / len(batch) {
			out.WriteString(batch)
		}
	}
	must(0, out.Flush())
	must(0, file.Close())
}

func writeModel(folder string, tables int) {
	write(folder+"/src/Shop.csproj", `<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup><TargetFramework>net8.0</TargetFramework><Nullable>enable</Nullable></PropertyGroup>
<ItemGroup><PackageReference Include="Microsoft.EntityFrameworkCore.SqlServer" Version="8.0.0" /></ItemGroup></Project>`)
	write(folder+"/src/ShopContext.cs", "using Microsoft.EntityFrameworkCore;\nnamespace Shop;\npublic class ShopContext : DbContext\n{\n"+
		fillAll("    public DbSet<{T}> {T} { get; set; }\n", tables)+
		"    protected override void OnModelCreating(ModelBuilder model)\n    {\n"+
		fillAll("        model.Entity<{T}>().HasOne(e => e.Owner).WithMany().HasForeignKey(e => e.OwnerId);\n", tables)+"    }\n}\n")
	for table := range tables {
		write(fill(folder+"/src/Entities/{T}.cs", table), fill(`using System.ComponentModel.DataAnnotations;
namespace Shop;
public class {T}
{
    public int Id { get; set; }
    public int? OwnerId { get; set; }
    public {P}? Owner { get; set; }
    [MaxLength(20)] public string Number { get; set; } = "";
    [MaxLength(200)] public string Title { get; set; } = "";
    public string? Notes { get; set; }
    public decimal Total { get; set; }
    public bool IsClosed { get; set; }
    public DateTime CreatedAt { get; set; }
}
`, table))
	}
}

// writeServices adds twenty files of application code for each table.
func writeServices(folder string, tables int) {
	const method = `    public async Task<Summary> Summarise%d(IEnumerable<Line> lines, CancellationToken token)
    {
        var groups = new Dictionary<string, decimal>();
        foreach (var line in lines)
        {
            if (line.Amount <= 0) throw new ArgumentException($"{line.Label} has no amount", nameof(lines));
            groups[line.Label] = groups.GetValueOrDefault(line.Label) + line.Amount * _rates.Current(line.Currency);
        }
        await _events.PublishAsync(new Summarised { Count = groups.Count, At = _clock.UtcNow }, token);
        return new Summary(groups);
    }
`
	for service := range 20 * tables {
		text := fmt.Sprintf("namespace Shop.Services;\npublic class Service%d\n{\n", service)
		for i := range 12 {
			text += fmt.Sprintf(method, i)
		}
		write(fmt.Sprintf("%s/src/Services/Area%d/Service%d.cs", folder, service/20, service), text+"}\n")
	}
}

func writeDBML(folder string, tables int) {
	write(folder+"/docs/schema.dbml", fillAll(`Table {T} {
  Id int [pk, increment]
  OwnerId int [ref: > {P}.Id]
  Number nvarchar(20) [not null]
  Title nvarchar(200) [not null, note: 'Shown in lists']
  Notes nvarchar(max)
  Total decimal(18,2) [not null]
  IsClosed bit [not null]
  CreatedAt datetime2 [not null]
}
`, tables))
}

func writeMermaid(folder string, tables int) {
	write(folder+"/schema.mmd", "erDiagram\n"+fillAll(`  {T} {
    int Id PK
    int OwnerId FK
    string Number
    string Title
    string Notes
    decimal Total
    bool IsClosed
    datetime CreatedAt
  }
  {P} ||--o{ {T} : owns
`, tables))
}

func writePrisma(folder string, tables int) {
	write(folder+"/schema.prisma", "datasource db {\n  provider = \"postgresql\"\n  url = env(\"DATABASE_URL\")\n}\n"+fillAll(`model {T} {
  id        Int      @id @default(autoincrement())
  ownerId   Int?
  owner     {T}?     @relation("{T}", fields: [ownerId], references: [id])
  owned     {T}[]    @relation("{T}")
  number    String   @unique @db.VarChar(20)
  notes     String?
  total     Decimal  @db.Decimal(18, 2)
  createdAt DateTime @default(now())
  @@index([ownerId])
}
`, tables))
}

func writeRails(folder string, tables int) {
	write(folder+"/schema.rb", "ActiveRecord::Schema[7.1].define(version: 1) do\n"+fillAll(`  create_table "{T}", force: :cascade do |t|
    t.bigint "owner_id"
    t.string "number", limit: 20, null: false
    t.text "notes"
    t.decimal "total", precision: 18, scale: 2, null: false
    t.datetime "created_at", null: false
    t.index ["owner_id"], name: "index_{T}_on_owner_id"
  end
`, tables)+fillAll("  add_foreign_key \"{T}\", \"{P}\", column: \"owner_id\"\n", tables)+"end\n")
}
