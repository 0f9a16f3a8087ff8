package cli

import (
	"errors"
	"io"
	"path/filepath"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/urfave/cli/v2"

	"erkb/cli/mcp"
	"erkb/extractors"
)

func mcpCommand() *cli.Command {
	return &cli.Command{
		Name:        "mcp",
		Usage:       "serve the schema to coding agents over the Model Context Protocol",
		ArgsUsage:   "[DIR]",
		Description: "A client starts this command and speaks to it over standard input and output.\n\nerkb mcp\nerkb mcp ../shop --database Shop",
		Flags:       sourceFlags(),
		Action:      serve,
	}
}

func serve(c *cli.Context) error {
	repository, err := locate(c)
	if err != nil {
		return err
	}
	repository.Close()
	target := filepath.Join(repository.Dir, repository.Named)
	err = mcp.Serve(c.Context, &sdk.StdioTransport{}, Version, func() (*extractors.Result, error) { return extractors.Run(target, sourceOptions(c)) })
	// The SDK does not wrap the end of input that cuts a call short.
	if err == nil || errors.Is(err, io.EOF) || strings.HasSuffix(err.Error(), io.EOF.Error()) {
		return nil
	}
	return err
}
