// Package gitfs shows a git revision as a file system. It never changes the checkout
// or the index, and runs no hook, filter or fetch.
package gitfs

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
)

// ErrUnknownRevision marks a name that git cannot resolve in a folder.
var ErrUnknownRevision = errors.New("git knows no such revision")

func command(folder string, arguments ...string) *exec.Cmd {
	cmd := exec.Command("git", append([]string{"-c", "core.fsmonitor=false", "-c", "core.hooksPath=" + os.DevNull}, arguments...)...)
	cmd.Dir = folder
	// Allowing no protocol keeps a partial clone from fetching in versions of git without GIT_NO_LAZY_FETCH.
	cmd.Env = append(cmd.Environ(), "GIT_ALLOW_PROTOCOL=none", "GIT_NO_LAZY_FETCH=1", "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0")
	return cmd
}

func output(folder string, arguments ...string) (string, error) {
	out, err := command(folder, arguments...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		if complaint, _, _ := strings.Cut(string(exit.Stderr), "\n"); complaint != "" {
			return "", errors.New("git says: " + strings.TrimPrefix(strings.TrimSpace(complaint), "fatal: "))
		}
		return "", ErrUnknownRevision
	}
	return strings.TrimSuffix(string(out), "\n"), err
}

// Resolve returns the id of the object that a name such as "main" or "HEAD~2:db" stands for in a folder.
func Resolve(folder, name string) (string, error) {
	if name == "" || name[0] == '-' || name[0] == '^' {
		return "", ErrUnknownRevision
	}
	return output(folder, "rev-parse", "--verify", "--quiet", name)
}

// MergeBase returns the id of the last commit that two revisions share.
func MergeBase(folder, a, b string) (string, error) {
	arguments := []string{"merge-base"}
	for _, name := range []string{a, b} {
		id, err := Resolve(folder, name)
		if err != nil {
			return "", fmt.Errorf("%s: %w", name, err)
		}
		arguments = append(arguments, id)
	}
	id, err := output(folder, arguments...)
	if errors.Is(err, ErrUnknownRevision) {
		err = errors.New("they have no commit in common; a shallow clone may need more history")
	}
	return id, err
}

// Prefix returns the path from the top of the checkout to a folder in it, with "/"; it is "." for the top.
func Prefix(folder string) (string, error) {
	prefix, err := output(folder, "rev-parse", "--show-prefix")
	if prefix == "" {
		return ".", err
	}
	return strings.TrimSuffix(prefix, "/"), err
}

// objects reads blobs through a few long-lived processes, which start on first use.
type objects struct {
	folder   string
	checkout checkout
	idle     chan *batch
}

func newObjects(folder string) *objects {
	const mostProcesses = 4
	o := &objects{folder: folder, checkout: openCheckout(folder), idle: make(chan *batch, min(runtime.GOMAXPROCS(0), mostProcesses))}
	for range cap(o.idle) {
		o.idle <- &batch{}
	}
	return o
}

type batch struct {
	process  *exec.Cmd
	requests io.WriteCloser
	replies  *bufio.Reader
}

func (b *batch) start(folder string) error {
	process := command(folder, "cat-file", "--batch")
	requests, err := process.StdinPipe()
	if err != nil {
		return err
	}
	replies, err := process.StdoutPipe()
	if err != nil {
		return err
	}
	if err := process.Start(); err != nil {
		return err
	}
	*b = batch{process, requests, bufio.NewReaderSize(replies, 64<<10)}
	return nil
}

func (b *batch) stop() {
	if b.process != nil {
		_ = b.requests.Close()
		_ = b.process.Process.Kill()
		_ = b.process.Wait()
		*b = batch{}
	}
}

func (o *objects) close() {
	o.checkout.close()
	for range cap(o.idle) {
		(<-o.idle).stop()
	}
}

// largestHeld is the size above which a blob is streamed rather than held in memory.
const largestHeld = 64 << 20

var errMissing = errors.New("its content is not in this clone")

func (o *objects) open(file, id string) (content io.ReadCloser, size int64, err error) {
	if same, found := o.checkout.blob(file, id); found {
		return io.NopCloser(bytes.NewReader(same)), int64(len(same)), nil
	}
	b := <-o.idle
	defer func() {
		if err != nil || size > largestHeld {
			b.stop()
		}
		o.idle <- b
	}()
	if b.process == nil {
		if err := b.start(o.folder); err != nil {
			return nil, 0, err
		}
	}
	if _, err := io.WriteString(b.requests, id+"\n"); err != nil {
		return nil, 0, err
	}
	header, _ := b.replies.ReadString('\n')
	_, sizeText, _ := strings.Cut(strings.TrimSpace(header), " blob ")
	if size, err = strconv.ParseInt(sizeText, 10, 64); err != nil {
		return nil, 0, errMissing
	}
	if size > largestHeld {
		return &stream{process: command(o.folder, "cat-file", "blob", id)}, size, nil
	}
	withLineEnd := make([]byte, size+1)
	_, err = io.ReadFull(b.replies, withLineEnd)
	return io.NopCloser(bytes.NewReader(withLineEnd[:size])), size, err
}

// stream starts its process on the first read.
type stream struct {
	process *exec.Cmd
	content io.ReadCloser
}

func (s *stream) Read(into []byte) (int, error) {
	if s.content == nil {
		content, err := s.process.StdoutPipe()
		if err == nil {
			err = s.process.Start()
		}
		if err != nil {
			return 0, err
		}
		s.content = content
	}
	return s.content.Read(into)
}

func (s *stream) Close() error {
	if s.content != nil {
		_ = s.content.Close()
		_ = s.process.Wait()
	}
	return nil
}
