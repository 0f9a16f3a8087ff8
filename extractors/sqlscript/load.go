package sqlscript

import (
	"errors"
	"io"
	"strings"
	"unsafe"

	"erkb/extractors/repo"
	"erkb/model"
)

const (
	// streamAbove is the size past which a file is taken for a dump, and streamed.
	streamAbove = 4 << 20
	// chunkSize holds two of the longest lines that mysqldump writes.
	chunkSize = 2200 << 10
)

// Load reads a file of any size. A large one is streamed and keeps none of its data statements; dialectOf is then
// asked, with the start of the text, how to scan it.
func Load(repository *repo.Repo, file string, dialectOf func(start string) model.Dialect) (*Script, error) {
	text, err := repository.TextUpTo(file, streamAbove)
	if err == nil {
		return scriptOf(text), nil
	}
	if !errors.Is(err, repo.ErrTooLarge) {
		return nil, err
	}
	stream, err := repository.Stream(file)
	if err != nil {
		return nil, err
	}
	defer func() { _ = stream.Close() }()
	return condense(stream, file, chunkSize, dialectOf)
}

func scriptOf(text *repo.Text) *Script {
	return &Script{Text: text.Content, lines: text, pieces: []piece{{0, text.Path, 1}}}
}

// condenser copies what is not data from one chunk of a stream after another.
type condenser struct {
	builder
	splitter splitter
	file     string
	// line is the number of the line at the offset counted.
	line, counted int
	// inBatch is set once the batch has a statement that was kept, and afterKept while that was the last.
	inBatch, afterKept bool
}

func condense(stream io.Reader, file string, size int, dialectOf func(string) model.Dialect) (*Script, error) {
	c := condenser{file: file, line: 1}
	c.moveTo(file, 1)
	buffer := make([]byte, size)
	for filled, isFirst := 0, true; ; isFirst = false {
		read, err := io.ReadFull(stream, buffer[filled:])
		isLast := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
		if err != nil && !isLast {
			return nil, err
		}
		// Nothing keeps a part of this string: the builder copies what it is given.
		chunk := unsafe.String(&buffer[0], filled+read)
		if isFirst {
			c.splitter = splitter{Lexer: NewLexer("", dialectOf(strings.Clone(chunk[:min(len(chunk), sampled)]))), delimiter: ";"}
		}
		lead, used := c.take(chunk, isLast)
		if isLast {
			return c.finish(), nil
		}
		if c.text.Len()+len(chunk)-used > repo.MaxTextSize {
			c.Diagnostics = append(c.Diagnostics, model.Warn(model.ReadLimit, model.Location{File: file, Line: c.line},
				"one statement, or all that is not data, is larger than the limit of %d MiB; the rest is not read", repo.MaxTextSize>>20))
			return c.finish(), nil
		}
		if len(chunk)-used > len(buffer)/2 {
			buffer = make([]byte, 2*len(buffer))
		}
		filled = len(lead) + copy(buffer[len(lead):], chunk[used:])
		copy(buffer, lead)
	}
}

// take handles the statements that certainly end in a chunk, and returns how much of it is used up. Of a data
// statement that goes on, lead stands for the part that is used up.
func (c *condenser) take(chunk string, isLast bool) (lead string, used int) {
	s := &c.splitter
	s.Text, s.Offset, c.counted = chunk, 0, 0
	defer func() { c.lineAt(chunk, used) }()
	for {
		if c.skipDumpedRows() && !isLast {
			return "", s.Offset
		}
		before := *s
		statement, found := s.next()
		if !found && isLast {
			return "", len(chunk)
		}
		// Where a statement ends can depend on the next few words.
		const lookAhead = 256
		if found && (isLast || s.Offset < len(chunk)-lookAhead) {
			c.keepOrDrop(statement, chunk[statement.Start:s.Offset])
			continue
		}
		*s = before
		switch {
		case found && statement.Kind == Rows:
			return "", max(s.Offset, min(statement.End, len(chunk))-len("\n\\."))
		case !found || statement.End-statement.Start < len(chunk)/4 || !hasWordPrefix(chunk[statement.Start:], "insert"):
			return "", s.Offset
		}
		lexer, last := s.Lexer, statement.Start
		for at := lexer.nextMark(last); at < statement.End; at = lexer.nextMark(at + 1) {
			if chunk[at] == '(' {
				last = at
			}
		}
		if lead = "INSERT VALUES "; last < statement.Start+len(lead) {
			return "", s.Offset
		}
		return lead, last
	}
}

func (c *condenser) lineAt(chunk string, offset int) int {
	c.line += strings.Count(chunk[c.counted:offset], "\n")
	c.counted = offset
	return c.line
}

func (c *condenser) keepOrDrop(statement Statement, text string) {
	isData := statement.Kind == Rows || statement.Kind == Separator && !c.inBatch
	for _, verb := range [...]string{"insert", "replace", "update", "delete", "copy", "print"} {
		isData = isData || !statement.Unclosed && hasWordPrefix(text, verb)
	}
	if isData {
		if c.afterKept && c.splitter.tsql {
			c.text.WriteString("PRINT;\n") // the statement that an IF or ELSE may control
		}
		c.afterKept = false
		return
	}
	c.moveTo(c.file, c.lineAt(c.splitter.Text, statement.Start))
	c.text.WriteString(strings.ReplaceAll(text, "\r\n", "\n"))
	c.text.WriteByte('\n')
	c.inBatch = statement.Kind != Separator
	c.afterKept = c.inBatch
}
