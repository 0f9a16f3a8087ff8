package cli

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"erkb/cli/render"
	"erkb/extractors/repo"
)

// formatFlag offers formats, of which the first is the default.
func formatFlag(formats ...string) cli.Flag {
	return &cli.StringFlag{
		Name: "format", Aliases: []string{"f"}, Value: formats[0], Usage: "print as `FORMAT`: " + strings.Join(formats, ", "),
		Action: func(_ *cli.Context, format string) error {
			if !slices.Contains(formats, format) {
				return fmt.Errorf("unknown format %q; the formats are %s", format, strings.Join(formats, ", "))
			}
			return nil
		},
	}
}

func outputFlag() cli.Flag {
	return &cli.StringFlag{Name: "output", Aliases: []string{"o"}, Usage: "write to `FILE` instead of standard output"}
}

// emit sends what write produces to the file of outputFlag, or else to standard output.
func emit(c *cli.Context, write func(io.Writer) error) error {
	if file := c.String("output"); file != "" && file != "-" {
		return writeFile(file, write)
	}
	return buffered(c.App.Writer, write)
}

// report prints a result as JSON or as lines of text, as formatFlag says.
func report(c *cli.Context, value any, lines []string) error {
	return emit(c, func(w io.Writer) error {
		if c.String("format") == "json" {
			return render.WriteJSON(w, value)
		}
		for _, line := range lines {
			fmt.Fprintln(w, render.Printable(line))
		}
		return nil
	})
}

func buffered(w io.Writer, write func(io.Writer) error) error {
	buffer := bufio.NewWriterSize(w, 64<<10)
	if err := write(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}

// writeFile replaces a file that the user named, whole or not at all.
func writeFile(file string, write func(io.Writer) error) error {
	if info, err := os.Stat(file); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		device, err := os.OpenFile(file, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(buffered(device, write), device.Close())
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		return err
	}
	return writeInside(filepath.Dir(file), filepath.Base(file), write)
}

// writeInside replaces a file below a folder, whole or not at all. Neither the path nor a link on it can
// lead out of the folder, so a repository's settings may choose it.
func writeInside(folder, file string, write func(io.Writer) error) (err error) {
	defer func() {
		if pathError, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathError.Err
		}
		if err != nil {
			err = fmt.Errorf("cannot write %s: %w", file, err)
		}
	}()
	name, err := repo.Join(".", file)
	if err != nil {
		return err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	if err := root.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	partial := name + "." + rand.Text()[:8] + ".tmp"
	handle, err := root.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if previous, err := root.Stat(name); err == nil {
		_ = handle.Chmod(previous.Mode().Perm())
	}
	if err = errors.Join(buffered(handle, write), handle.Close()); err == nil {
		err = root.Rename(partial, name)
	}
	if err != nil {
		_ = root.Remove(partial)
	}
	return err
}
