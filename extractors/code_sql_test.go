package extractors

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"erkb/model"
)

// checkStatements checks one file for each statement against a schema of one table.
func checkStatements(t *testing.T, statements ...string) []model.Diagnostic {
	folder := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(folder, "schema.sql"), []byte("CREATE TABLE Orders (Id int PRIMARY KEY)"), 0o666))
	for i, statement := range statements {
		code := fmt.Sprintf("class C%d { object F() => new SqlCommand(%q); }", i, statement)
		require.NoError(t, os.WriteFile(filepath.Join(folder, fmt.Sprintf("C%03d.cs", i)), []byte(code), 0o666))
	}
	result, err := Run(folder, Options{})
	require.NoError(t, err)
	defer result.Close()
	return result.CodeDiagnostics()
}

func TestCodeForAnotherDatabaseGivesWarnings(t *testing.T) {
	const sound = "SELECT Id FROM Orders"
	faults := checkStatements(t, sound, sound, sound, "SELECT Id FROM Ordrs", "SELECT Id FROM LedgerEntries")
	require.Len(t, faults, 2)
	assert.Equal(t, model.Error, faults[0].Severity)
	assert.Equal(t, model.Warning, faults[1].Severity)
	assert.Equal(t, model.Error, checkStatements(t, sound, "SELECT Id FROM LedgerEntries")[0].Severity)
}

func TestOutdatedSchemaGivesOneError(t *testing.T) {
	statements := make([]string, 100)
	for i := range statements {
		statements[i] = fmt.Sprintf("SELECT Added%d FROM Orders", i)
	}
	assert.Len(t, checkStatements(t, statements[1:]...), 99)
	faults := checkStatements(t, statements...)
	require.Len(t, faults, 1)
	assert.Contains(t, faults[0].Message, "100 of the 100 statements")
}
