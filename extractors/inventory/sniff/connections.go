package sniff

import (
	"slices"
	"strings"
)

// decisive is the weight of a key that only connection strings have.
const decisive = 2

// IsConnectionString reports whether a text is a connection string, or a piece of one.
func IsConnectionString(text string) bool {
	text = strings.TrimLeft(text, "; \t\n")
	if scheme, _, isURL := strings.Cut(text, "://"); isURL {
		databases := []string{"postgres", "postgresql", "mysql", "sqlserver", "mssql", "jdbc:sqlserver", "jdbc:postgresql", "jdbc:mysql"}
		if slices.Contains(databases, scheme) {
			return true
		}
	}
	weight := settingsWeight(text)
	return weight >= decisive || weight > 0 && strings.HasPrefix(strings.ToLower(text), "server=")
}

// settingsWeight adds up the keys of a list such as "Host=a;Port=1".
func settingsWeight(text string) int {
	weight := 0
	for part := range strings.SplitSeq(text, ";") {
		if key, _, isPair := strings.Cut(part, "="); isPair {
			weight += keyWeight(key)
		}
	}
	return weight
}

func keyWeight(key string) int {
	const longestKey = 32
	if key = strings.TrimSpace(key); len(key) > longestKey {
		return 0
	}
	switch strings.ToLower(key) {
	case "data source", "initial catalog", "integrated security", "trusted_connection", "attachdbfilename", "provider connection string",
		"multipleactiveresultsets", "trustservercertificate":
		return decisive
	case "server", "host", "database", "user id", "userid", "user", "username", "uid", "password", "pwd", "driver", "provider", "dsn", "dbq",
		"port", "address", "addr", "datasource", "filename", "mode", "cache", "encrypt", "pooling", "authentication", "metadata", "dbname":
		return 1
	}
	return 0
}

// IsConnectionKey reports whether the name of a setting says that it holds a connection string.
func IsConnectionKey(key string) bool {
	key = strings.ToLower(key)
	return strings.HasSuffix(key, "connectionstring") || strings.HasSuffix(key, "connection_string") || key == "connectstring" || key == "connectionstringname"
}

// MayConnect reports whether a text could be any part of a way to reach a server: a setting, a URL with a user
// or a signature, or a tool's command line. It errs on the side of yes, and so serves to hide and not to find.
func MayConnect(text string) bool {
	if settingsWeight(text) > 0 || IsConnectionString(text) {
		return true
	}
	lower := strings.ToLower(text)
	return strings.Contains(lower, "://") && strings.ContainsAny(lower, "@?") || strings.Contains(text, " -P") ||
		containsAny(lower, []string{"data source=", "server=", "dbname=", "sig="}) || strings.HasPrefix(lower, "connect ")
}
