package ssdt

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"erkb/extractors/sqlddl/ddltest"
)

func TestProjectAtTheRoot(t *testing.T) {
	job := ddltest.Job(t, map[string]string{
		"Shop.sqlproj": `<Project><ItemGroup>
<Build Include="tables\a.SQL" />
<Build Include="Tables\Gone.sql" />
<Build Include="..\Outside.sql" />
<PostDeploy Include="After.sql" />
<SqlCmdVariable Include="Size"><DefaultValue>9</DefaultValue></SqlCmdVariable></ItemGroup></Project>`,
		"Tables/A.sql":         "CREATE TABLE A (X char($(Size)))\nGO\nCREATE INDEX I ON A (X)\nGO\nCREATE UNIQUE INDEX i ON A (X)",
		"Tables/Stray.sql":     "-- forgotten\nCREATE TABLE Stray (X int)",
		"After.sql":            `:r Seed.sql`,
		"Seed.sql":             "CREATE TABLE Seeded (X int)",
		"Migrations/001_a.sql": "CREATE TABLE Old (X int)",
	})
	read := Extractor.Find(job)[0].Read()[0]
	assert.Equal(t, []string{
		"dbo.A(X char(9), index I[X])", "ssdt/missing-table-file Shop.sqlproj:3", "read/io Shop.sqlproj:4",
		"model/duplicate-definition Tables/A.sql:5", "ssdt/file-not-in-project Tables/Stray.sql:2",
	}, ddltest.Print(read.Schema, read.Diagnostics))
	assert.True(t, Claims(job, "Migrations/001_a.sql"))
}

func TestReferencesToTheSameDatabaseAreParts(t *testing.T) {
	job := ddltest.Job(t, map[string]string{
		"App/App.sqlproj": `<Project Sdk="Microsoft.Build.Sql/1.0.0"><ItemGroup><ProjectReference Include="..\Core\Core.sqlproj" />
<ProjectReference Include="..\Log\Log.sqlproj"><DatabaseSqlCmdVariable>Log</DatabaseSqlCmdVariable></ProjectReference></ItemGroup></Project>`,
		"App/B.sql":         "CREATE TABLE B (X int REFERENCES A)",
		"Core/Core.sqlproj": `<Project Sdk="Microsoft.Build.Sql/1.0.0" />`,
		"Core/A.sql":        "CREATE TABLE A (X int PRIMARY KEY)",
		"Log/Log.sqlproj":   `<Project Sdk="Microsoft.Build.Sql/1.0.0" />`,
		"Log/L.sql":         "CREATE TABLE L (X int)",
	})
	candidates := Extractor.Find(job)
	require.Len(t, candidates, 3)
	assert.Equal(t, []string{"", "it is read as a part of App/App.sqlproj", ""}, []string{candidates[0].Unused, candidates[1].Unused, candidates[2].Unused})
	read := candidates[0].Read()[0]
	assert.Equal(t, []string{"dbo.A(X int*)", "dbo.B(X int)", "B[X] -> A[X]"}, ddltest.Print(read.Schema, read.Diagnostics))
}

func TestCompiledPartsAreReported(t *testing.T) {
	read := Extractor.Find(ddltest.Job(t, map[string]string{
		"App.sqlproj": `<Project Sdk="Microsoft.Build.Sql/1.0.0"><ItemGroup>
<ArtifactReference Include="..\lib\Core.dacpac" />
<PackageReference Include="Shop.Shared" Version="1.0.0" />
<ArtifactReference Include="$(DacPacRootPath)\SqlSchemas\master.dacpac" />
<PackageReference Include="Microsoft.SqlServer.Dacpacs.Master" /><PackageReference Include="SqlServer.Rules" />
<ArtifactReference Include="Log.dacpac"><DatabaseSqlCmdVariable>Log</DatabaseSqlCmdVariable></ArtifactReference></ItemGroup></Project>`,
		"B.sql": "CREATE TABLE B (X int)",
	}))[0].Read()[0]
	assert.True(t, read.IsPartial)
	assert.Equal(t, []string{"dbo.B(X int)", "read/unsupported App.sqlproj:2", "read/unsupported App.sqlproj:3"}, ddltest.Print(read.Schema, read.Diagnostics))
}
