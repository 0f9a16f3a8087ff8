package tokens

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func spell(l *List) string {
	var parts []string
	for i, token := range l.Tokens {
		switch token.Kind {
		case Text, XML:
			parts = append(parts, "«"+l.Text(i)+"»")
		case Newline:
			parts = append(parts, "¶")
		case Open, Close:
		default:
			parts = append(parts, l.Text(i))
		}
	}
	return strings.Join(parts, " ")
}

func TestCSharp(t *testing.T) {
	for code, want := range map[string]string{
		`a // "x"` + "\n#region it's\n" + `/* b */ @if 1.5m '"'`: `a if 1 . 5m '"'`,
		`"a\"b" @"c""d\" ""`:                    `«a\"b» «c""d\» «»`,
		`$"a{{ {b["k"]:x'} c{(d ? "e" : f)}" g`: `«a{{ » { b [ «k» ] } « c» { ( d ? «e» : f ) } «» g`,
		`$$"""{a} "" {{b}}""" c`:                `«{a} "" » { b } «» c`,
		"new\u00A0A":                            `new A`,
		"\"open\nb":                             `«open» b`,
	} {
		var l List
		l.CSharp(code)
		assert.Equal(t, want, spell(&l), code)
	}
}

func TestVisualBasic(t *testing.T) {
	for code, want := range map[string]string{
		"a = \"x\"\"y\" & _\n [end] ' c\n\nREM d\n#If X\nb": `a = «x""y» & end ¶ b`,
		`x = <sql>it's</sql>.Value`:                         `x = «<sql>it's</sql>» . Value`,
		`Sub F(<Out> a)`:                                    `Sub F ( < Out > a )`,
		`Left$(a, #1/2/2003#, &HFF, ","c) $"a{b}"`:          `Left ( a , #1/2/2003# , &HFF , «,» ) «a» { b } «»`,
	} {
		var l List
		l.VisualBasic(code)
		assert.Equal(t, want, spell(&l), code)
	}
}

func FuzzTokens(f *testing.F) {
	f.Add(`$$"""{{a}}""" $@"{b:c}" 'x' /*`)
	f.Add("x = <a>b</a> & $\"{c}\" _\n")
	f.Fuzz(func(t *testing.T, code string) {
		var l List
		for _, scan := range []func(string){l.CSharp, l.VisualBasic} {
			scan(code)
			end := int32(0)
			for _, token := range l.Tokens {
				require.True(t, end <= token.Start && token.Start <= token.End && int(token.End) <= len(code))
				end = token.End
			}
		}
	})
}
