// Teesql parses every .sql file below a folder, one after another, and does nothing with the trees.
package main

import (
	"bytes"
	"context"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/sqlc-dev/teesql/parser"
)

func main() {
	err := filepath.WalkDir(os.Args[1], func(file string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.EqualFold(filepath.Ext(file), ".sql") {
			return err
		}
		text, err := os.ReadFile(file)
		_, _ = parser.Parse(context.Background(), bytes.NewReader(text))
		return err
	})
	if err != nil {
		log.Fatal(err)
	}
}
