package extractors

import (
	"slices"
	"strconv"
	"strings"

	"erkb/extractors/inventory/sniff"
	"erkb/extractors/source"
	"erkb/model"
	"erkb/model/expr"
	"erkb/model/suggest"
)

// hidden stands for a default that is a secret. It is no expression, so an export leaves it out and says so.
const hidden = "<hidden>"

// hideSecrets runs before the merge, so that no drift message can quote what it hides.
func hideSecrets(_ *source.Job, sources []*model.Source) {
	for _, read := range sources {
		hide := func(name string, value *string) {
			if isSecret(name, *value, read.Dialect) {
				*value = hidden
			}
		}
		for _, entity := range read.Entities {
			for _, column := range entity.Columns {
				hide(column.Name, &column.Default)
				hide(column.Name, &column.ClientDefault)
			}
		}
		for _, routine := range read.Routines {
			for _, parameter := range routine.Parameters {
				hide(parameter.Name, &parameter.Default)
			}
		}
	}
}

// isSecret goes by the end of a name: the default of PasswordFormat is no secret.
func isSecret(name, value string, dialect model.Dialect) bool {
	const shortest = 3
	if !strings.ContainsAny(value, `'"`) {
		return false
	}
	name = suggest.Fold(name)
	isSecretName := slices.ContainsFunc([]string{"password", "passwd", "pwd", "passphrase", "secret", "apikey", "secretkey", "privatekey"},
		func(ending string) bool { return strings.HasSuffix(name, ending) })
	if !isSecretName && !strings.Contains(value, "=") && !strings.Contains(value, "@") {
		return false
	}
	tree, err := expr.Parse(value, dialect)
	for err == nil && tree.Kind == expr.Cast {
		tree = tree.Args[0]
	}
	if err != nil || tree.Kind != expr.String || len(tree.Text) < shortest {
		return false
	}
	_, notAFlag := strconv.ParseBool(tree.Text)
	return isSecretName && notAFlag != nil || sniff.IsConnectionString(tree.Text)
}
