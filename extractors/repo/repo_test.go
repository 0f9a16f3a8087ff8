package repo

import (
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

func write(t require.TestingT, root string, files map[string]string) {
	for name, content := range files {
		file := filepath.Join(root, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(file), 0o777))
		require.NoError(t, os.WriteFile(file, []byte(content), 0o666))
	}
}

func open(t *testing.T, root string, exclude ...string) *Repo {
	r, err := Open(root, exclude)
	require.NoError(t, err)
	t.Cleanup(r.Close)
	return r
}

func TestWalkSkips(t *testing.T) {
	root := t.TempDir()
	write(t, root, map[string]string{
		"a.sql": "", "Bin/b.sql": "", "src/obj/c.sql": "", "node_modules/d.sql": "", "vendor/e.sql": "",
		"packages/f.sql": "", "samples/g.sql": "", "spec/h.sql": "", "Old/i.sql": "", "src/j.bak.sql": "", DefaultKnowledgeBaseFile: "",
	})
	assert.Equal(t, []string{"a.sql", "packages/f.sql", "samples/g.sql", "spec/h.sql"}, open(t, root, `old\`, "*.bak.sql").Files)
}

func TestIgnoresWhatGitIgnores(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git gives the right answer, and is not installed")
	}
	root := t.TempDir()
	require.NoError(t, exec.Command("git", "init", "-q", root).Run())
	write(t, root, map[string]string{"a.sql": "", "b.txt": "", "Debug/a.sql": "", "db/a.sql": "", "db/Debug": "", "db/x/a.sql": "", "db/x/{b}.txt": ""})
	parts := []string{"a.sql", "*.sql", "[Dd]ebug", "db", "x", "*", "**", "?.txt", "{b}.txt", "[!a].*"}
	line := rapid.Custom(func(t *rapid.T) string {
		return rapid.SampledFrom([]string{"", "", "!", "/", "!/", "# "}).Draw(t, "start") +
			strings.Join(rapid.SliceOfN(rapid.SampledFrom(parts), 1, 3).Draw(t, "parts"), "/") + rapid.SampledFrom([]string{"", "", "/", "  "}).Draw(t, "end")
	})
	for example := range 150 {
		lines := rapid.SliceOfN(line, 4, 4).Example(example)
		write(t, root, map[string]string{".gitignore": strings.Join(lines[:3], "\r\n"), "db/.gitignore": lines[3]})
		listed, err := exec.Command("git", "-C", root, "-c", "core.ignoreCase=false", "ls-files", "--others", "--exclude-per-directory=.gitignore").Output()
		require.NoError(t, err)
		assert.ElementsMatch(t, strings.Fields(string(listed)), open(t, root).Files, "%q", lines)
	}
}

func TestNoPathLeadsOut(t *testing.T) {
	outer := t.TempDir()
	root := filepath.Join(outer, "repo")
	write(t, outer, map[string]string{"secret/s.sql": "secret", "repo/db/Orders.sql": "", "repo/data.txt": "linked"})
	for link, target := range map[string]string{"out": "../secret", "out.sql": "../secret/s.sql", "loop": "loop", "db/up": "..", "twin.sql": "db/Orders.sql", "in.sql": "data.txt"} {
		if os.Symlink(target, filepath.Join(root, link)) != nil {
			t.Skip("this user cannot make links")
		}
	}
	r := open(t, root)
	assert.Equal(t, []string{"data.txt", "db/Orders.sql", "in.sql"}, r.Files)
	for _, file := range []string{"out/s.sql", "out.sql", "../secret/s.sql", "loop"} {
		_, err := r.Text(file)
		assert.Error(t, err, file)
	}
	for _, reference := range []string{`..\..\secret\s.sql`, "/etc/hosts", `C:\db\a.sql`, `\\server\share\a.sql`} {
		_, err := r.Resolve("db", reference)
		assert.ErrorIs(t, err, ErrOutside, reference)
	}
}

func TestResolveAsWindowsWould(t *testing.T) {
	root := t.TempDir()
	write(t, root, map[string]string{"db/Tables/Orders.sql": "", "db/obj/Made.sql": ""})
	r := open(t, root)
	for reference, want := range map[string]string{`TABLES\orders.SQL`: "db/Tables/Orders.sql", `.\OBJ\made.sql`: "db/obj/Made.sql"} {
		file, err := r.Resolve("db", reference)
		require.NoError(t, err)
		assert.True(t, strings.EqualFold(want, file), file)
		_, err = r.Text(file)
		assert.NoError(t, err)
	}
	_, err := r.Resolve("db", "Gone.sql")
	assert.ErrorIs(t, err, fs.ErrNotExist)
}

func TestEncodingsGiveOneText(t *testing.T) {
	const want = "café\nb\n\nc"
	utf16 := func(order unicode.Endianness, mark unicode.BOMPolicy) string {
		text, _ := unicode.UTF16(order, mark).NewEncoder().String("café\r\nb\r\n\r\nc")
		return text
	}
	root := t.TempDir()
	write(t, root, map[string]string{
		"mark": "\uFEFF" + want, "little": utf16(unicode.LittleEndian, unicode.UseBOM), "big": utf16(unicode.BigEndian, unicode.UseBOM),
		"mixed": "caf\xe9\rb\r\n\rc", "bare": utf16(unicode.LittleEndian, unicode.IgnoreBOM),
		SettingsFile: `{"other": 1, "erkb": {"encoding": "windows-1252"}}`,
	})
	r := open(t, root)
	for _, file := range []string{"mark", "little", "big", "mixed"} {
		text, err := r.Text(file)
		require.NoError(t, err)
		assert.Equal(t, want, text.Content, file)
		assert.Equal(t, 4, text.Line(len(want)-1))

		stream, err := r.Stream(file)
		require.NoError(t, err)
		streamed, _ := io.ReadAll(stream)
		stream.Close()
		assert.Equal(t, strings.Fields(want), strings.Fields(string(streamed)), file)
	}
	_, err := r.Text("bare")
	assert.ErrorIs(t, err, ErrNotText)
}

func TestInTestFolder(t *testing.T) {
	for _, file := range []string{"tests/a.sql", "src/Shop.UnitTests/a.cs", "x/Fixtures/a.sql", "integration-tests", "a/__tests__/b.ts", "Shop.Tests.Common/a.cs", "benchmarks/a.cs"} {
		assert.True(t, InTestFolder(file), file)
	}
	for _, file := range []string{"spec/a.sql", "samples/a.sql", "packages/db/a.prisma", "contests/a.sql", "latest/a.sql", "db/test.sql", "Testimonials/a.cs"} {
		assert.False(t, InTestFolder(file), file)
	}
}

func TestStampSeesEveryChange(t *testing.T) {
	changes := map[string]map[string]string{
		"same size": {"db/a.sql": "two"}, "new file": {"db/b.sql": ""}, "new folder": {"more/b.sql": ""},
		"settings": {SettingsFile: "{}"}, "ignore file": {"db/.gitignore": "*"},
	}
	for name, change := range changes {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			root := t.TempDir()
			write(t, root, map[string]string{"db/a.sql": "one", "notes.txt": ""})
			var stamp *Stamp
			require.Eventually(t, func() bool {
				r := open(t, root)
				_, _ = r.Text("db/a.sql")
				stamp = r.Stamp()
				return stamp.IsCurrent()
			}, time.Minute, 10*time.Millisecond)

			write(t, root, map[string]string{"notes.txt": "never read", DefaultKnowledgeBaseFile: "{}"})
			assert.True(t, stamp.IsCurrent())
			write(t, root, change)
			assert.False(t, stamp.IsCurrent())
		})
	}
}
