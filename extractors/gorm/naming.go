package gorm

import (
	"crypto/sha1"
	"encoding/hex"
	"strings"
	"sync"

	"erkb/extractors/orm"
)

// naming is GORM's NamingStrategy.
type naming struct {
	prefix                string
	isSingular, keepsCase bool
	replacer              *strings.Replacer
}

// initialisms turns each of the words that Go writes in capitals into an ordinary one: "ID" becomes "Id".
var initialisms = sync.OnceValue(func() *strings.Replacer {
	var pairs []string
	for word := range strings.FieldsSeq("API ASCII CPU CSS DNS EOF GUID HTML HTTP HTTPS ID IP JSON LHS QPS RAM RHS RPC SLA SMTP SSH " +
		"TLS TTL UID UI UUID URI URL UTF8 VM XML XSRF XSS") {
		pairs = append(pairs, word, word[:1]+strings.ToLower(word[1:]))
	}
	return strings.NewReplacer(pairs...)
})

func isCapital(name string, i int) bool {
	return 0 <= i && i < len(name) && 'A' <= name[i] && name[i] <= 'Z'
}

// column parts a name before each capital, but for those inside a run that no small letter follows.
func (n naming) column(name string) string {
	if n.replacer != nil {
		name = n.replacer.Replace(name)
	}
	if n.keepsCase {
		return name
	}
	name = initialisms().Replace(name)
	var parted strings.Builder
	for i := range len(name) {
		if i > 0 && isCapital(name, i) && startsWord(name, i) {
			parted.WriteByte('_')
		}
		parted.WriteByte(name[i])
	}
	return strings.ToLower(parted.String())
}

func startsWord(name string, i int) bool {
	if i == len(name)-1 {
		return !isCapital(name, i-1)
	}
	next := name[i+1]
	isInRun := isCapital(name, i-1) && (isCapital(name, i+1) || '0' <= next && next <= '9')
	return !isInRun && name[i-1] != '_' && next != '_'
}

func (n naming) table(name string) string {
	if n.isSingular {
		return n.prefix + n.column(name)
	}
	return n.prefix + orm.RailsInflections.Plural(n.column(name))
}

func (n naming) joinTable(name string) string {
	if !n.keepsCase && name == strings.ToLower(name) {
		return n.prefix + name
	}
	return n.table(name)
}

// key names an index or a constraint. One that is too long ends with a part of its hash.
func (n naming) key(kind, table, subject string) string {
	const longest, hashLength = 64, 8
	name := strings.ReplaceAll(kind+"_"+table+"_"+n.column(subject), ".", "_")
	if len(name) <= longest {
		return name
	}
	digest := sha1.Sum([]byte(name))
	return strings.ToValidUTF8(name[:longest-hashLength], "") + hex.EncodeToString(digest[:])[:hashLength]
}
