package main

import (
	"bufio"
	"fmt"
	"log"
	"os/exec"
	"strings"
	"time"
)

// tools times warm calls of each MCP tool against one extraction.
func (b *bench) tools() {
	for _, tables := range []int{20, 1000, 10000} {
		folder := b.input("tables", tables, writeProject)
		var extraction timing
		for range minRuns {
			extraction.run(b.extract(folder))
		}
		server := exec.Command(b.erkb, "mcp", folder)
		requests, replies := must(server.StdinPipe()), bufio.NewReader(must(server.StdoutPipe()))
		must(0, server.Start())
		id := 0
		call := func(method, parameters string) {
			id++
			fmt.Fprintf(requests, `{"jsonrpc": "2.0", "id": %d, "method": %q, "params": %s}`+"\n", id, method, parameters)
			if reply := must(replies.ReadString('\n')); strings.Contains(reply, `"error":`) || strings.Contains(reply, `"isError":true`) {
				log.Fatal(reply)
			}
		}
		call("initialize", `{"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "bench", "version": "1"}}`)
		fmt.Fprintln(requests, `{"jsonrpc": "2.0", "method": "notifications/initialized"}`)
		for _, tool := range [][2]string{
			{"overview", `{}`}, {"search", `{"query": "total"}`}, {"describe", fmt.Sprintf(`{"name": %q}`, name(7))},
			{"join_path", fmt.Sprintf(`{"from": %q, "to": %q}`, name(3), name(tables-1))},
			{"check_sql", fmt.Sprintf(`{"sql": "SELECT Totl FROM %s"}`, name(7))}, {"usages", fmt.Sprintf(`{"name": %q}`, name(7))},
			{"drift", `{}`}, {"query", `{"sql": "SELECT type, count(*) FROM columns GROUP BY type"}`},
		} {
			var calls timing
			for range 15 {
				start := time.Now()
				call("tools/call", fmt.Sprintf(`{"name": %q, "arguments": %s}`, tool[0], tool[1]))
				calls.times = append(calls.times, time.Since(start))
			}
			printRow(fmt.Sprintf("MCP `%s`, %d tables", tool[0], tables), "extract", map[int]string{1000: "under 10 ms"}[tables], &calls, &extraction)
		}
		requests.Close()
		must(0, server.Wait())
	}
}
