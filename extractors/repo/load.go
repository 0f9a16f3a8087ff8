package repo

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"sync"
	"unsafe"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"erkb/model"
)

// MaxTextSize is the largest file that is read whole. Stream has no limit.
const MaxTextSize = 64 << 20

// The errors of reading a file, besides those of the file system.
var (
	ErrTooLarge = fmt.Errorf("it is larger than the limit of %d MiB", MaxTextSize>>20)
	ErrNotText  = errors.New("it holds NUL bytes, so it is binary or UTF-16 without a byte order mark; " +
		`save it as UTF-8, or name its encoding in "erkb": {"encoding": …} in ` + SettingsFile)
)

// Text reads a whole file as UTF-8 with "\n" line ends. Bytes that are not valid UTF-8 are kept as they are.
func (r *Repo) Text(file string) (*Text, error) { return r.TextUpTo(file, MaxTextSize) }

// TextUpTo is Text with a lower limit, for a caller that streams the files for which it gives ErrTooLarge.
func (r *Repo) TextUpTo(file string, limit int64) (*Text, error) {
	content, err := r.load(file, &bytes.Buffer{}, limit)
	if err != nil {
		return nil, err
	}
	return &Text{Path: file, Content: content}, nil
}

var scanBuffers = sync.Pool{New: func() any { return &bytes.Buffer{} }}

// Scan is Text for a quick look at many files: content lies in a reused buffer and is valid only during
// the call, so whatever is kept must go through strings.Clone.
func (r *Repo) Scan(file string, look func(content string)) error {
	buffer := scanBuffers.Get().(*bytes.Buffer)
	defer scanBuffers.Put(buffer)
	content, err := r.load(file, buffer, MaxTextSize)
	if err == nil {
		look(content)
	}
	return err
}

// Stream opens a file of any size as UTF-8. Line ends are left as they are.
func (r *Repo) Stream(file string) (io.ReadCloser, error) {
	handle, err := r.open(file)
	if err != nil {
		return nil, err
	}
	buffered := bufio.NewReader(handle)
	head, _ := buffered.Peek(len(utf8Mark))
	var text io.Reader = buffered
	if plain, isUTF8 := asUTF8(head, r.encoding); isUTF8 {
		_, _ = buffered.Discard(len(head) - len(plain))
	} else {
		text = transform.NewReader(buffered, decoder(r.encoding))
	}
	return struct {
		io.Reader
		io.Closer
	}{text, handle}, nil
}

func (r *Repo) open(file string) (fs.File, error) {
	r.record(file)
	if r.Dir != "" && r.links != nil && r.Has(file) && !r.links[file] {
		// The walk saw no link on this path, and os.Root would open each of its folders in turn.
		handle, err := openPlain(filepath.Join(r.Dir, file))
		if err != nil {
			return nil, cause(err)
		}
		return handle, nil
	}
	// Opening a pipe would wait for ever.
	if info, err := fs.Stat(r.store, file); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	handle, err := r.store.Open(file)
	return handle, cause(err)
}

func (r *Repo) load(file string, buffer *bytes.Buffer, limit int64) (string, error) {
	handle, err := r.open(file)
	if err != nil {
		return "", err
	}
	defer func() { _ = handle.Close() }()
	info, err := handle.Stat()
	if err != nil {
		return "", cause(err)
	}
	if info.Size() > limit {
		return "", ErrTooLarge
	}
	buffer.Reset()
	buffer.Grow(int(info.Size()))
	raw := buffer.AvailableBuffer()[:info.Size()]
	if _, err := io.ReadFull(handle, raw); err != nil {
		return "", cause(err)
	}
	return decode(raw, r.encoding)
}

// Decode is Text for bytes from outside the repository, such as standard input. It takes over raw.
func Decode(name string, raw []byte) (*Text, error) {
	content, err := decode(raw, nil)
	return &Text{Path: name, Content: content}, err
}

func decoder(codePage encoding.Encoding) transform.Transformer {
	if codePage == nil {
		return unicode.BOMOverride(transform.Nop)
	}
	return unicode.BOMOverride(codePage.NewDecoder())
}

const utf8Mark = "\uFEFF"

// asUTF8 spares the decoder's copy where it would change nothing. No byte below 0xFE starts a mark of UTF-16.
func asUTF8(raw []byte, codePage encoding.Encoding) (text []byte, isUTF8 bool) {
	text, isMarked := bytes.CutPrefix(raw, []byte(utf8Mark))
	return text, isMarked || len(raw) == 0 || codePage == nil && raw[0] < 0xFE
}

func decode(raw []byte, codePage encoding.Encoding) (string, error) {
	raw, isUTF8 := asUTF8(raw, codePage)
	if !isUTF8 {
		var err error
		if raw, _, err = transform.Bytes(decoder(codePage), raw); err != nil {
			return "", err
		}
	}
	const sniffed = 64
	if bytes.IndexByte(raw[:min(len(raw), sniffed)], 0) >= 0 {
		return "", ErrNotText
	}
	raw = unifyLineEnds(raw)
	return unsafe.String(unsafe.SliceData(raw), len(raw)), nil
}

// unifyLineEnds turns "\r\n" and "\r" into "\n", in place.
func unifyLineEnds(text []byte) []byte {
	kept := bytes.IndexByte(text, '\r')
	if kept < 0 {
		return text
	}
	for rest, more := text[kept+1:], true; more; {
		if !bytes.HasPrefix(rest, []byte("\n")) {
			text[kept] = '\n'
			kept++
		}
		var line []byte
		line, rest, more = bytes.Cut(rest, []byte("\r"))
		kept += copy(text[kept:], line)
	}
	return text[:kept]
}

// Failure is the diagnostic for a file that could not be read.
func Failure(file string, err error) model.Diagnostic {
	rule := model.ReadIO
	if errors.Is(err, ErrTooLarge) {
		rule = model.ReadLimit
	}
	return model.Warn(rule, model.Location{File: file, Line: 1}, "cannot read the file: %v", err)
}
