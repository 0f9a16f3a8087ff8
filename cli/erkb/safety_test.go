package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func manyTables(t *testing.T, folder string, count int) {
	var script strings.Builder
	for i := range count {
		fmt.Fprintf(&script, "CREATE TABLE T%d (Id int PRIMARY KEY, Name nvarchar(20));\n", i)
	}
	require.NoError(t, os.WriteFile(filepath.Join(folder, "schema.sql"), []byte(script.String()), 0o666))
}

func TestTheFileIsAlwaysWhole(t *testing.T) {
	folder := t.TempDir()
	file := filepath.Join(folder, ".er-knowledgebase.json")
	manyTables(t, folder, 300)
	output(t, "extract", folder)
	for round := range 12 {
		manyTables(t, folder, 301+round)
		var runs sync.WaitGroup
		for _, lifetime := range []time.Duration{time.Duration(round) * 5 * time.Millisecond, time.Minute, time.Minute} {
			runs.Go(func() {
				command := exec.Command("erkb", "extract", folder)
				assert.NoError(t, command.Start())
				defer time.AfterFunc(lifetime, func() { _ = command.Process.Kill() }).Stop()
				if err := command.Wait(); lifetime == time.Minute {
					assert.NoError(t, err)
				}
				text, err := os.ReadFile(file)
				assert.True(t, err == nil && json.Valid(text))
			})
		}
		runs.Wait()
	}
}

func TestAFullDiskLeavesThePreviousFile(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("this system cannot play a full disk")
	}
	folder := t.TempDir()
	manyTables(t, folder, 1)
	output(t, "extract", folder)
	before := readFile(t, folder+"/.er-knowledgebase.json")
	manyTables(t, folder, 300)
	for _, line := range []string{"trap '' XFSZ; ulimit -f 8; erkb extract", "erkb extract --format json > /dev/full"} {
		printed, status := shell(t, folder, line)
		assert.Equal(t, 2, status, printed)
	}
	assert.Equal(t, before, readFile(t, folder+"/.er-knowledgebase.json"))
	entries, _ := os.ReadDir(folder)
	assert.Len(t, entries, 2)
}
