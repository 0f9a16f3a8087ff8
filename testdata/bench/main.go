// Bench times erkb beside its peers, whole process against whole process, and prints each ratio.
// It is a module of its own so that the peers stay out of the product's dependencies.
package main

import (
	"flag"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
)

type bench struct {
	erkb, work string
	only       *regexp.Regexp
	// sql, dotnet, prisma and rails are real inputs, timed after the generated ones.
	sql, dotnet, prisma, rails []string
}

func main() {
	b := &bench{}
	flag.StringVar(&b.erkb, "erkb", "erkb", "the `program` to time")
	only := flag.String("only", "", "run the groups that match this `pattern`")
	add := func(name, usage string, paths *[]string) {
		flag.Func(name, usage, func(path string) error { *paths = append(*paths, absolute(path)); return nil })
	}
	add("sql", "also time this SSDT project or migration `folder`", &b.sql)
	add("dotnet", "also time this .NET `repository`", &b.dotnet)
	add("prisma", "also time this schema.prisma `file`", &b.prisma)
	add("rails", "also time this schema.rb `file`", &b.rails)
	flag.Parse()
	b.erkb, b.only = absolute(b.erkb), regexp.MustCompile(*only)
	b.work = filepath.Join(must(os.UserCacheDir()), "erkb-bench")
	prepare(".", "go", "build", "-o", b.work+"/bin/", "./peers/...")

	printHeader()
	for _, group := range groups {
		if b.only.MatchString(group.name) {
			group.run(b)
		}
	}
}

func (b *bench) peer(name string) string { return filepath.Join(b.work, "bin", name) }

// nodePeers installs the peers that run on Node.js, and returns their folder.
func (b *bench) nodePeers() string {
	folder := filepath.Join(b.work, "node")
	if _, err := os.Stat(filepath.Join(folder, "node_modules")); err != nil {
		prepare(".", "npm", "install", "--silent", "--prefix", folder, "@dbml/core@12.0.0", "mermaid@13.0.0", "@liam-hq/cli@0.7.24")
	}
	for _, script := range []string{"dbml.mjs", "mermaid.mjs"} {
		write(filepath.Join(folder, script), string(must(os.ReadFile("peers/"+script))))
	}
	return folder
}

func prepare(folder string, command ...string) {
	run := exec.Command(command[0], command[1:]...)
	run.Dir = folder
	if output, err := run.CombinedOutput(); err != nil {
		log.Fatalf("%v: %v\n%s", command, err, output)
	}
}

func write(file, text string) {
	must(0, os.MkdirAll(filepath.Dir(file), 0o777))
	must(0, os.WriteFile(file, []byte(text), 0o666))
}

func absolute(path string) string { return must(filepath.Abs(path)) }

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
