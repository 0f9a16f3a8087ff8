// Parsecs parses every .cs file below a folder on all cores, with erkb's grammar, and does nothing with the trees.
package main

import (
	"context"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	sitter "github.com/smacker/go-tree-sitter"
	"github.com/smacker/go-tree-sitter/csharp"
)

func main() {
	files := make(chan string, 1024)
	var workers sync.WaitGroup
	for range runtime.NumCPU() {
		workers.Go(func() {
			parser := sitter.NewParser()
			parser.SetLanguage(csharp.GetLanguage())
			for file := range files {
				text, _ := os.ReadFile(file)
				if tree, err := parser.ParseCtx(context.Background(), nil, text); err == nil {
					tree.Close()
				}
			}
		})
	}
	err := filepath.WalkDir(os.Args[1], func(file string, _ fs.DirEntry, err error) error {
		if filepath.Ext(file) == ".cs" {
			files <- file
		}
		return err
	})
	close(files)
	workers.Wait()
	if err != nil {
		log.Fatal(err)
	}
}
