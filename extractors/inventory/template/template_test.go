package template

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"erkb/extractors/code"
)

func text(value string) *Text { return Literal(value, code.Span{}) }

func expanded(t *Text) []string {
	var texts []string
	for _, variant := range (&Expander{}).Variants(t) {
		texts = append(texts, variant.String())
	}
	return texts
}

func TestChoice(t *testing.T) {
	start := text("a")
	optional := Choice(start.Append(text("b")), start)
	assert.Equal(t, []string{"ab"}, expanded(optional))
	assert.True(t, (&Expander{}).Variants(optional)[0].IsApproximate)

	two := Choice(optional.Append(text("1")), optional.Append(text("2")))
	three := Choice(two.Append(text("x")), two.Append(text("y")), two.Append(Hole(code.Span{}, nil)))
	assert.Equal(t, []string{"ab1x", "ab2y", "ab1{?}"}, expanded(three))
}

func TestFormat(t *testing.T) {
	assert.Equal(t, []string{"{b} a {?} {x"}, expanded(Format(text("{{{1,3}}} {0:D} {7} {x"), code.Span{}, []*Text{text("a"), text("b")})))
}

func TestBound(t *testing.T) {
	interpolated := text("x = ").Append(Inserted(Hole(code.Span{}, nil), code.Span{}))
	assert.Equal(t, []string{"x = {?}"}, expanded(interpolated))
	assert.Equal(t, []string{"x = @p0"}, expanded(Bound(interpolated)))
}
