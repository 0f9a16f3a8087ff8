package relational

import (
	"slices"
	"strings"
)

// classicPlural is the plural that EF6 makes of a class's name. It looks irregular words up only as whole
// names, so Person gives People and ContactPerson gives ContactPersons, and it leaves alone a name that has
// anything but letters or that already seems plural.
func classicPlural(name string) string {
	word := strings.ToLower(name)
	endsIn := func(endings string) bool {
		return slices.ContainsFunc(strings.Fields(endings), func(ending string) bool { return strings.HasSuffix(word, ending) })
	}
	replace := func(count int, ending string) string { return name[:len(name)-count] + ending }
	if plural := irregularPlural(word); plural != "" {
		return name[:1] + plural[1:]
	}
	switch {
	case len(word) < 2 || strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") != "" || endsIn("fish ois sheep deer pos itis ism ese"):
		return name
	case endsIn("cis sis xis"):
		return replace(2, "es")
	case endsIn("ch sh ss"):
		return name + "es"
	case endsIn("s men"):
		return name
	case endsIn("man"):
		return replace(2, "en")
	case endsIn("louse mouse") && !endsIn("blouse"):
		return replace(4, "ice")
	case endsIn("tooth"):
		return replace(4, "eeth")
	case endsIn("goose"):
		return replace(4, "eese")
	case endsIn("inx anx ynx"):
		return replace(1, "ges")
	case endsIn("foot"):
		return replace(3, "eet")
	case endsIn("trix"):
		return replace(1, "ces")
	case endsIn("eau ieu"):
		return name + "x"
	case endsIn("alf elf olf eaf arf"):
		return replace(1, "ves")
	case endsIn("nife life wife"):
		return replace(2, "ves")
	case endsIn("ay ey iy oy uy ao eo io oo uo"):
		return name + "s"
	case endsIn("y"):
		return replace(1, "ies")
	case endsIn("o x"):
		return name + "es"
	}
	return name + "s"
}

// irregularPlural knows the exceptions that are likely to name a class.
func irregularPlural(word string) string {
	switch word {
	case "information", "news", "series", "species", "aircraft", "traffic", "homework", "police", "people", "children",
		"data", "media", "criteria", "agenda", "cattle", "chassis", "hair", "ice", "milk", "corn", "rice", "beef", "cod", "salmon",
		"offspring", "schemata", "formulae", "errata", "fora", "curricula", "other", "one", "all":
		return word
	case "photo", "memo", "casino", "silo", "pro", "money", "manifesto", "dynamo", "jumbo", "lingo", "commando", "rhino":
		return word + "s"
	case "bus", "gas", "lens", "alias", "octopus":
		return word + "es"
	case "datum", "medium", "forum", "stadium", "curriculum", "memorandum", "addendum", "consortium", "maximum", "minimum", "spectrum",
		"agendum", "erratum", "stratum", "bacterium", "aquarium", "compendium", "gymnasium", "honorarium", "optimum", "quantum":
		return strings.TrimSuffix(word, "um") + "a"
	case "index", "vertex", "apex", "codex", "cortex", "vortex", "simplex":
		return strings.TrimSuffix(word, "ex") + "ices"
	case "formula", "antenna", "alumna", "vertebra", "nebula", "nova":
		return word + "e"
	case "schema", "diploma", "drama", "trauma", "lemma", "dogma", "stigma":
		return word + "ta"
	case "criterion", "phenomenon", "automaton":
		return strings.TrimSuffix(word, "on") + "a"
	case "radius", "focus", "stimulus", "alumnus", "stylus", "fungus", "genius":
		return strings.TrimSuffix(word, "us") + "i"
	case "tempo", "solo", "alto":
		return strings.TrimSuffix(word, "o") + "i"
	case "corpus":
		return "corpora"
	case "cloth":
		return "clothes"
	case "person":
		return "people"
	case "child":
		return "children"
	}
	return ""
}
