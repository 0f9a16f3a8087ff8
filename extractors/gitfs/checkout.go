package gitfs

import (
	"bytes"
	"crypto/sha1"
	"encoding/hex"
	"fmt"
	"os"
	"path"
)

// checkout is a repository's working tree. Its root is nil for a bare repository.
type checkout struct{ root *os.Root }

func openCheckout(folder string) checkout {
	top, err := output(folder, "rev-parse", "--show-toplevel")
	if err != nil {
		return checkout{}
	}
	root, _ := os.OpenRoot(top)
	return checkout{root}
}

func (c checkout) close() {
	if c.root != nil {
		_ = c.root.Close()
	}
}

func (c checkout) hasSubmodule(folder string) bool {
	if c.root == nil {
		return false
	}
	_, err := c.root.Stat(path.Join(folder, ".git"))
	return err == nil
}

// blob returns a file's content if it has the blob's id, as it is or without the line ends of Windows.
// Most files of a revision do, and reading them costs a fraction of asking git.
func (c checkout) blob(file, id string) (content []byte, isSame bool) {
	const largest = 1 << 20
	if c.root == nil || len(id) != 2*sha1.Size {
		return nil, false
	}
	if info, err := c.root.Lstat(file); err != nil || !info.Mode().IsRegular() || info.Size() > largest {
		return nil, false
	}
	content, err := c.root.ReadFile(file)
	if err != nil {
		return nil, false
	}
	if blobID(content) == id {
		return content, true
	}
	content = bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
	return content, blobID(content) == id
}

func blobID(content []byte) string {
	sum := sha1.New()
	fmt.Fprintf(sum, "blob %d\x00", len(content))
	sum.Write(content)
	return hex.EncodeToString(sum.Sum(nil))
}
