package msbuild

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/model"
)

func workspace(t *testing.T, files map[string]string) *Workspace {
	store := fstest.MapFS{}
	for name, content := range files {
		store[name] = &fstest.MapFile{Data: []byte(content)}
	}
	r, err := repo.OpenFS(store, "", nil)
	require.NoError(t, err)
	return Of(&source.Job{Repo: r})
}

func TestSdkProject(t *testing.T) {
	w := workspace(t, map[string]string{
		"Directory.Build.props": `<Project><PropertyGroup><Nullable>enable</Nullable><V>2.1</V></PropertyGroup></Project>`,
		"src/Directory.Build.props": `<Project>
			<Import Project="$([MSBuild]::GetPathOfFileAbove('Directory.Build.props', '$(MSBuildThisFileDirectory)../'))" />
			<ItemGroup><Compile Include="$(MSBuildThisFileDirectory)..\Shared\*.cs" /></ItemGroup></Project>`,
		"Directory.Packages.props": `<Project><ItemGroup><PackageVersion Include="dapper" Version="$(V).35" /></ItemGroup></Project>`,
		"src/App/App.csproj": `<Project Sdk="Microsoft.NET.Sdk.Web/1.0">
			<PropertyGroup><TargetFrameworks>net472;net8.0</TargetFrameworks></PropertyGroup>
			<PropertyGroup Condition="'$(TargetFramework)' == 'net8.0' And !$(MSBuildProjectName.EndsWith('Tests'))">
				<DefineConstants>$(DefineConstants);MODERN</DefineConstants></PropertyGroup>
			<ItemGroup><PackageReference Include="Dapper" /><Compile Remove="old\**" /><Using Include="X.Y" Alias="Z" />
				<ProjectReference Include="..\lib\Lib.csproj" /></ItemGroup>
			<ItemGroup Condition="'$(TargetFramework)' == 'net472'">
				<PackageReference Include="EntityFramework"><Version>6.4.4</Version></PackageReference></ItemGroup></Project>`,
		"src/Lib/Lib.csproj": `<Project Sdk="Microsoft.NET.Sdk"><ItemGroup><ProjectReference Include="../App/App.csproj"/></ItemGroup></Project>`,
		"src/App/A.cs":       "", "src/App/Old/B.cs": "", "src/App/.hidden/C.cs": "", "Shared/S.cs": "",
	})
	app := w.Load("src/App/App.csproj")
	assert.Empty(t, app.Diagnostics)
	assert.Equal(t, "Microsoft.NET.Sdk.Web", app.Sdk)
	assert.Equal(t, []string{"net472", "net8.0"}, app.TargetFrameworks)
	assert.Equal(t, []string{"Shared/S.cs", "src/App/A.cs"}, app.Sources())
	assert.True(t, app.Nullable())
	assert.Subset(t, app.Defines(), []string{"MODERN", "DEBUG", "NET8_0", "NET6_0_OR_GREATER"})
	assert.Equal(t, []Using{{Namespace: "X.Y", Alias: "Z"}}, app.Usings())
	require.Len(t, app.Packages(), 2)
	assert.Equal(t, "2.1.35", app.Packages()[0].Version)
	assert.Equal(t, "6.4.4", app.Packages()[1].Version)
	assert.Equal(t, []*Project{app, w.Load("src/Lib/Lib.csproj")}, app.Closure())
	assert.Same(t, app, w.Owner("src/App/Old/B.cs"))
	assert.Same(t, app, w.Owner("Shared/S.cs"))
}

func TestOldProject(t *testing.T) {
	w := workspace(t, map[string]string{
		"Db.sqlproj": `<?xml version="1.0" encoding="utf-16"?>
			<Project xmlns="urn:x"><PropertyGroup><TargetFrameworkVersion>v4.7.2</TargetFrameworkVersion></PropertyGroup>
			<Import Project="$(MSBuildExtensionsPath)\x.targets" />
			<ItemGroup><Build Include="DBO\A%20%28b%29.sql" />
			<Build Include="gone.sql;..\out.sql" /></ItemGroup></Project>`,
		"dbo/A (b).sql": "", "dbo/Unlisted.sql": "",
		"packages.config": `<packages><package id="NUnit" version="3.1" /></packages>`,
		"All.sln":         "Project(\"{1}\") = \"Db\", \"db.sqlproj\", \"{2}\"\nProject(\"{1}\") = \"Docs\", \"Docs\", \"{3}\"\n",
	})
	project := w.Load("Db.sqlproj")
	items := project.Files("Build")
	require.Len(t, items, 3)
	assert.Equal(t, "dbo/A (b).sql", items[0].File)
	assert.Equal(t, 4, items[0].At.Line)
	require.ErrorIs(t, items[1].Err, fs.ErrNotExist)
	require.ErrorIs(t, items[2].Err, repo.ErrOutside)
	assert.Equal(t, []string{"net472"}, project.TargetFrameworks)
	assert.True(t, project.IsTest())
	require.Len(t, w.Solutions()[0].Projects, 1)
	assert.Equal(t, "Db.sqlproj", w.Solutions()[0].Projects[0].File)
}

func TestBrokenProjects(t *testing.T) {
	for content, rule := range map[string]string{
		"<Project><ItemGroup></Project>": model.ReadSyntax,
		"":                               model.ReadSyntax,
		"<Project><PropertyGroup><A>x</A>" + strings.Repeat("<A>$(A)$(A)</A>", 40) + "</PropertyGroup></Project>": model.ReadLimit,
	} {
		diagnostics := workspace(t, map[string]string{"a.csproj": content}).Load("a.csproj").Diagnostics
		require.NotEmpty(t, diagnostics)
		assert.Equal(t, rule, diagnostics[0].Rule)
	}
}

func FuzzProject(f *testing.F) {
	f.Add("'$(A)' == '' or (Exists('a') and 1 &lt; 2)", `$([MSBuild]::NormalizePath($(A.Replace('a', 'b')), 'c'));**\*.cs`)
	f.Fuzz(func(t *testing.T, condition, include string) {
		project := `<Project Sdk="x"><ItemGroup Condition="` + condition + `"><Compile Include="` + include + `"/></ItemGroup></Project>`
		assert.LessOrEqual(t, len(workspace(t, map[string]string{"a.csproj": project, "a.cs": ""}).Load("a.csproj").Sources()), 3)
	})
}
