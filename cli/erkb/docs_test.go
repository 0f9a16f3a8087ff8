package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const projectRoot = "../.."

func pages(t *testing.T) []string {
	top, _ := filepath.Glob(projectRoot + "/*.md")
	docs, _ := filepath.Glob(projectRoot + "/docs/*.md")
	nested, _ := filepath.Glob(projectRoot + "/docs/*/*.md")
	require.NotEmpty(t, docs)
	return append(append(top, docs...), nested...)
}

func fenced(page, language string) (blocks []string) {
	for _, match := range regexp.MustCompile("(?ms)^```"+language+"\n(.*?)^```$").FindAllStringSubmatch(page, -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

func shell(t *testing.T, folder, line string) (printed string, status int) {
	command := exec.Command("sh", "-c", line)
	command.Dir, command.Env = folder, append(os.Environ(), "XDG_CACHE_HOME="+t.TempDir())
	output, err := command.CombinedOutput()
	return string(output), exitStatus(err)
}

// Each page's commands run in order in a repository that is the sample, and that also holds it as testdata/sample.
func TestDocumentedCommandsRun(t *testing.T) {
	for _, program := range []string{"sh", "git"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(program, "is not installed")
		}
	}
	for _, page := range pages(t) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			require.NoError(t, os.CopyFS(folder, os.DirFS(testdata+"/sample")))
			require.NoError(t, os.CopyFS(folder+"/testdata/sample", os.DirFS(testdata+"/sample")))
			printed, status := shell(t, folder, "git init -q -b main && git add . && git -c user.name=t -c user.email=t@example.com -c commit.gpgsign=false commit -qm sample")
			require.Zero(t, status, printed)
			for line := range strings.Lines(strings.Join(fenced(readFile(t, page), "sh"), "")) {
				line = strings.Replace(strings.TrimPrefix(line, "$ "), "go run ./cli/erkb", "erkb", 1)
				if strings.HasPrefix(line, "erkb ") || strings.Contains(line, "| erkb ") {
					line, _, _ = strings.Cut(line, "| dot ")
					printed, status := shell(t, folder, line)
					assert.Contains(t, []int{0, 1}, status, "%s%s", line, printed)
				}
			}
		})
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	for _, page := range pages(t) {
		for _, link := range regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`).FindAllStringSubmatch(readFile(t, page), -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if _, err := os.Stat(target); assert.NoError(t, err, page) && link[2] != "" {
				assert.Regexp(t, "(?im)^#+ "+strings.ReplaceAll(link[2], "-", `\W+`)+`\W*$`, readFile(t, target), "%s: %s", page, link[0])
			}
		}
	}
}

func TestWorkedExampleOfAQuery(t *testing.T) {
	page, folder := readFile(t, projectRoot+"/docs/queries.md"), t.TempDir()
	require.NoError(t, os.WriteFile(folder+"/schema.sql", []byte(fenced(page, "sql")[0]), 0o666))
	assert.NotContains(t, output(t, "show", "Orders", folder), "With tax")

	require.NoError(t, os.MkdirAll(folder+"/.erkb/queries/tsql", 0o777))
	require.NoError(t, os.WriteFile(folder+"/.erkb/queries/tsql/house.scm", []byte(fenced(page, "scheme")[0]), 0o666))
	assert.Contains(t, output(t, "show", "Orders", folder), "Total money null -- With tax")
}
