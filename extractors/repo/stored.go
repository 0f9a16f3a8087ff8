package repo

import "io"

// Stored reads a file that erkb wrote, which is UTF-8 whatever code page the settings give the sources.
func (r *Repo) Stored(file string) (*Text, error) {
	handle, err := r.open(file)
	if err != nil {
		return nil, err
	}
	defer handle.Close()
	const largest = 8 * MaxTextSize
	raw, err := io.ReadAll(io.LimitReader(handle, largest))
	if err != nil {
		return nil, cause(err)
	}
	return Decode(file, raw)
}
