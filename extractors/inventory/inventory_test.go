package inventory

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"erkb/extractors/repo"
	"erkb/extractors/source"
	"erkb/extractors/syntax"
	"erkb/model"
	"erkb/model/inventory"
)

func takeFrom(t require.TestingT, repository *repo.Repo, isExhaustive bool) *inventory.Inventory {
	library, err := syntax.NewLibrary(nil, nil)
	require.NoError(t, err)
	taken, err := take(&source.Job{Repo: repository, Queries: library}, isExhaustive)
	require.NoError(t, err)
	return taken
}

func repositoryOf(t require.TestingT, files map[string]string) *repo.Repo {
	store := fstest.MapFS{}
	for name, content := range files {
		store[name] = &fstest.MapFile{Data: []byte(content)}
	}
	repository, err := repo.OpenFS(store, "", nil)
	require.NoError(t, err)
	return repository
}

func requireSameWithoutPreFilter(t require.TestingT, repository *repo.Repo) {
	exhaustive, filtered := takeFrom(t, repository, true), takeFrom(t, repository, false)
	require.Equal(t, exhaustive.Findings, filtered.Findings)
	require.Equal(t, exhaustive.Statements, filtered.Statements)
	// A file with no finding is not parsed, so its faults are not seen.
	require.Subset(t, exhaustive.Errors, filtered.Errors)
	for i, file := range filtered.Files {
		require.Equal(t, exhaustive.Files[i].Code, file.Code, file.Path)
	}
}

func TestPreFilterLosesNoFinding(t *testing.T) {
	folders, err := filepath.Glob("../../testdata/cases/inventory/*/input")
	require.NoError(t, err)
	others, _ := filepath.Glob("../../testdata/cases/ef*/*/input")
	require.NotEmpty(t, folders)
	for _, folder := range append(append(folders, others...), "../../testdata/sample") {
		t.Run(filepath.Base(filepath.Dir(folder)), func(t *testing.T) {
			repository, err := repo.Open(folder, nil)
			require.NoError(t, err)
			defer repository.Close()
			requireSameWithoutPreFilter(t, repository)
		})
	}
}

// TestPreFilterOnMixedCode buries data access in long members, which are the ones that the pre-filter thins out.
func TestPreFilterOnMixedCode(t *testing.T) {
	statements := []string{
		`var order = new Order { Name = "a name that is long enough to be blanked", Lines = { new Line { Count = 1 } } };`,
		`Log.Write($"{order.Name} {{", () => { return 1; });`, `_db.Orders.Where(o => o.Id > 1 && Check(o, 2)).ToList();`,
		`var alias = _db; alias.Add(new Order());`, `await using (var db = Open(1)) { await db.SaveChangesAsync(); }`,
		`if (ready) Count++; else _db.Orders.Add(null);`, `if (ready) { Count++; } else { Count--; }`, `do { Count++; } while (_db.Orders.Any());`,
		`switch (Count) { case 1: Count++; _db?.Remove(order); break; default: break; }`, `try { Count++; } catch { _db.Database.Migrate(); } finally { }`,
		`for (var i = 0; i < 2; i++) { Use(_db); }`, `query.Include(o => o.Lines).AsNoTracking();`, `var sql = "SELECT Id FROM Orders"; sql += Filter(); Run(sql);`,
		`rows.Add(order); _name = name;`, `var q = Sorted(); q = q.Where(o => o.Id > 1); Use(from o in q select o);`, `Log(" AND Id = " + Count);`,
		`var all = from o in _db.Orders select new { o.Id };`, "\n#if DEBUG\nCount++;\n#else\n_db.Orders.Load();\n#endif\n",
	}
	rapid.Check(t, func(t *rapid.T) {
		class := "using Microsoft.EntityFrameworkCore;\npublic class Service {\nprivate Shop _db;\nShop Open(int n) => null;\npublic IQueryable<Order> Sorted() => null;\npublic string Filter() => \" WHERE 1 = 1\";\n"
		for i, body := range rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom(statements), 0, 25), 1, 3).Draw(t, "bodies") {
			class += fmt.Sprintf("[Fact(1)] public async Task M%d(bool ready) {\n%s\n}\n", i, strings.Join(body, "\n"))
		}
		requireSameWithoutPreFilter(t, repositoryOf(t, map[string]string{
			"Service.cs": class + "}", "Shop.cs": "class Shop : DbContext { public DbSet<Order> Orders { get; set; } }",
		}))
	})
}

func TestTextsPastTheLimit(t *testing.T) {
	taken := takeFrom(t, repositoryOf(t, map[string]string{
		"Doubles.cs": `class A { void F() { var s = "SELECT a FROM t"; ` + strings.Repeat("s = s + s; ", 80) + `new SqlCommand(s); } }`,
		"Cycle.cs":   `class B { const string P = Q + "a", Q = P; void F() { new SqlCommand("SELECT " + P); } }`,
	}), false)
	require.Len(t, taken.Errors, 1)
	assert.Equal(t, model.ReadLimit, taken.Errors[0].Rule)
	assert.Equal(t, "SELECT {?}a", taken.Statements[0].Template)
}

func TestLongChainInVisualBasic(t *testing.T) {
	taken := takeFrom(t, repositoryOf(t, map[string]string{
		"A.vb": "Class A\nSub F(c As SqlCommand)\nc" + strings.Repeat(".Next()", 6000) + "\nEnd Sub\nEnd Class",
	}), false)
	require.Len(t, taken.Errors, 1)
	assert.Equal(t, model.ReadLimit, taken.Errors[0].Rule)
	assert.NotEmpty(t, taken.Findings)
}

func TestUnreadableFilesAreListed(t *testing.T) {
	taken := takeFrom(t, repositoryOf(t, map[string]string{"a.cs": "c\x00l\x00", "b.sql": "\x00", "c.fsproj": "<Project/>", "d.resx": "<root>", "e.cs": ""}), false)
	for _, file := range taken.Files {
		assert.Equal(t, file.Path != "e.cs", file.Classification == inventory.Unreadable, file.Path)
		assert.NotEmpty(t, file.Reason)
	}
	assert.Len(t, taken.Errors, 4)
}

func FuzzTake(f *testing.F) {
	seeds, _ := filepath.Glob("../../testdata/cases/inventory/*/input/*.*")
	for _, seed := range seeds {
		if content, err := os.ReadFile(seed); err == nil {
			f.Add(filepath.Base(seed), string(content))
		}
	}
	f.Fuzz(func(t *testing.T, name, content string) {
		for _, finding := range takeFrom(t, repositoryOf(t, map[string]string{"appsettings" + repo.Ext(name): content}), false).Findings {
			require.Positive(t, finding.Line)
		}
	})
}
