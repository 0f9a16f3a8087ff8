package gitfs

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func git(t *testing.T, folder string, arguments ...string) {
	cmd := command(folder, append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgSign=false"}, arguments...)...)
	printed, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", printed)
}

func commitFiles(t *testing.T, folder string, files map[string]string) {
	for name, content := range files {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o777))
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o666))
	}
	git(t, folder, "init", "-q")
	git(t, folder, "add", "-A")
	git(t, folder, "commit", "-q", "-m", "files")
}

func TestARevisionIsAFileSystem(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	folder := t.TempDir()
	commitFiles(t, filepath.Join(folder, "db", "module"), map[string]string{"m.sql": "in a submodule"})
	links := map[string]string{"near": "é x.sql", "far": "../outside.sql", "loop": "loop", "folder": "module"}
	for link, target := range links {
		if os.Symlink(target, filepath.Join(folder, "db", link)) != nil {
			t.Skip("needs symbolic links")
		}
	}
	commitFiles(t, folder, map[string]string{"db/é x.sql": "old", "db/empty.sql": "", "db/lines.sql": "a\nb\n", "outside.sql": "outside"})
	commitFiles(t, folder, map[string]string{"db/é x.sql": "new"})

	require.NoError(t, os.WriteFile(filepath.Join(folder, "db", "lines.sql"), []byte("a\r\nb\r\n"), 0o666))

	tree, err := Open(filepath.Join(folder, "db"), "HEAD~1")
	require.NoError(t, err)
	defer tree.Close()
	db := tree.Sub("db")
	for name, want := range map[string]string{"é x.sql": "old", "empty.sql": "", "lines.sql": "a\nb\n", "near": "old", "folder/m.sql": "in a submodule"} {
		content, err := fs.ReadFile(db, name)
		require.NoError(t, err, name)
		assert.Equal(t, want, string(content))
	}
	for _, name := range []string{"far", "loop", "../outside.sql", "missing"} {
		_, err := fs.ReadFile(db, name)
		assert.Error(t, err, name)
	}
	entries, err := fs.ReadDir(db, ".")
	require.NoError(t, err)
	assert.Len(t, entries, 8)

	_, err = Open(folder, "--all")
	assert.ErrorIs(t, err, ErrUnknownRevision)
}
