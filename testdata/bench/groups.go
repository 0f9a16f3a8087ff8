package main

import (
	"fmt"
	"os"
	"path/filepath"
)

var groups = []struct {
	name string
	run  func(*bench)
}{
	{"start", (*bench).start}, {"sql", (*bench).scripts}, {"dotnet", (*bench).dotNet}, {"diagrams", (*bench).diagrams},
	{"orms", (*bench).orms}, {"scale", (*bench).scale}, {"dump", (*bench).dump}, {"ci", (*bench).ci},
	{"commands", (*bench).commands}, {"mcp", (*bench).tools},
}

func (b *bench) command(arguments ...string) []string { return append([]string{b.erkb}, arguments...) }

// extract prints the knowledge base, so that a real repository is left as it was.
func (b *bench) extract(target string) []string {
	return b.command("extract", "--format", "json", target)
}

func (b *bench) start() {
	compare("`--version`", "an empty Go program", "within 5 ms", b.command("--version"), []string{b.peer("empty")})
}

func (b *bench) scripts() {
	generated := []string{b.input("ssdt", 300, writeProject, writeProcedures), b.input("migrations", 300, writeMigrations)}
	for _, folder := range append(generated, b.sql...) {
		teesql := []string{b.peer("teesql"), folder}
		compare("extract "+filepath.Base(folder), "teesql", "2× faster", b.extract(folder), teesql)
		compare("check "+filepath.Base(folder), "teesql", "2× the time", b.command("check", folder), teesql)
	}
}

func (b *bench) dotNet() {
	generated := b.input("dotnet", 100, writeModel, writeServices)
	for _, folder := range append([]string{generated}, b.dotnet...) {
		parseAll := []string{b.peer("parsecs"), folder}
		compare("extract "+filepath.Base(folder), "parsing every .cs file", "10× faster", b.extract(folder), parseAll)
		compare("inventory "+filepath.Base(folder), "parsing every .cs file", "3× faster", b.command("inventory", "--format", "json", folder), parseAll)
	}
	compare("`--if-stale`, nothing changed", "`grep -r`", "no slower", b.command("extract", "--if-stale", generated), []string{"grep", "-r", "absent text", generated})
}

func (b *bench) diagrams() {
	peers := b.nodePeers()
	dbml, mermaid := b.input("dbml", 2000, writeDBML)+"/docs/schema.dbml", b.input("mermaid", 2000, writeMermaid)+"/schema.mmd"
	compare("DBML, 2,000 tables", "@dbml/core", "100× faster", b.extract(dbml), []string{"node", peers + "/dbml.mjs", dbml})
	compare("Mermaid, 2,000 tables", "Mermaid's parser", "10× faster", b.extract(mermaid), []string{"node", peers + "/mermaid.mjs", mermaid})
}

func (b *bench) orms() {
	liam := b.nodePeers() + "/node_modules/.bin/liam"
	against := func(format string, files []string) {
		for _, file := range files {
			compare(format+" "+filepath.Base(filepath.Dir(file)), "Liam", "20× faster", b.extract(file),
				[]string{"node", liam, "erd", "build", "--format", format, "--input", file, "--output-dir", b.work + "/liam"})
		}
	}
	against("prisma", append([]string{b.input("prisma", 40, writePrisma) + "/schema.prisma"}, b.prisma...))
	against("schemarb", append([]string{b.input("rails", 40, writeRails) + "/schema.rb"}, b.rails...))
}

func (b *bench) mixed(tables int) string {
	return b.input("mixed", tables, writeProject, writeModel, writeDBML)
}

func (b *bench) scale() {
	compare("10,000 tables in SQL, EF Core and DBML", "1,000 tables", "12× the time", b.extract(b.mixed(10000)), b.extract(b.mixed(1000)))
}

func (b *bench) dump() {
	folder := b.input("dump", 20, writeDump)
	defer os.RemoveAll(folder)
	compare("a dump with 1 GB of INSERTs", "`grep -c`", "5× the time", b.extract(folder), []string{"sh", "-c", `grep -c 'CREATE TABLE' "$0" | cat`, folder + "/dump.sql"})
}

func (b *bench) ci() {
	folder := b.input("tables", 1000, writeProject)
	prepare(folder, b.erkb, "snapshot")
	compare("`snapshot --check`, 1,000 tables", "extract", "1.2× the time", b.command("snapshot", "--check", folder), b.extract(folder))
	compare("`diff` with a snapshot, 1,000 tables", "extract", "1.2× the time", b.command("diff", folder+"/.er-snapshot.json", folder), b.extract(folder))
}

func (b *bench) commands() {
	for _, tables := range []int{20, 10000} {
		folder := b.input("tables", tables, writeProject)
		for _, arguments := range [][]string{
			{"show", name(7)}, {"path", name(3), name(tables - 1)}, {"usages", name(7) + ".Total"}, {"check"},
			{"query", "SELECT type, count(*) FROM columns GROUP BY type"}, {"seed", "--rows", "10"},
			{"extract", "--format", "html"}, {"extract", "--format", "markdown"}, {"extract", "--format", "sql"}, {"extract", "--format", "drawio"},
		} {
			label := arguments[0]
			if label == "extract" {
				label = "--format " + arguments[2]
			}
			compare(fmt.Sprintf("`%s`, %d tables", label, tables), "extract", "", b.command(append(arguments, folder)...), b.extract(folder))
		}
	}
}
