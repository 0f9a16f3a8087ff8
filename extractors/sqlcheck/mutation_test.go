package sqlcheck_test

import (
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"erkb/model"
)

// Swapping and dropping the tokens of real statements reaches shapes that random bytes never do.
func TestMutatedStatementsNeverPanic(t *testing.T) {
	tokenOf := regexp.MustCompile(`[\w@#$.]+|'[^']*'|\S`)
	random := rand.New(rand.NewPCG(1, 2))
	for _, dialect := range model.Dialects {
		folder := filepath.Join(wantFolder, string(dialect))
		result := extract(t, folder)
		files, err := filepath.Glob(filepath.Join(folder, "*.sql"))
		require.NoError(t, err)
		var statements [][]string
		for _, file := range files {
			for _, line := range lines(t, file) {
				code, _, _ := strings.Cut(line, "--")
				statements = append(statements, append(tokenOf.FindAllString(code, -1), "{?}"))
			}
		}
		for range 800 {
			tokens, other := slices.Clone(statements[random.IntN(len(statements))]), statements[random.IntN(len(statements))]
			at := random.IntN(len(tokens))
			tokens = slices.Replace(tokens, at, min(at+random.IntN(4), len(tokens)), other[random.IntN(len(other)):][:random.IntN(2)]...)
			text := strings.TrimSuffix(strings.Join(tokens, " "), "{?}")
			if random.IntN(4) == 0 {
				text = text[:random.IntN(len(text)+1)]
			}
			require.NotPanics(t, func() { result.CheckSQL(model.Script{Text: text, Dialect: dialect}, "") }, text)
		}
	}
}
