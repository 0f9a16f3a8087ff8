package rows

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/brianvoe/gofakeit/v7"

	"erkb/model/seed"
)

// vocabulary is tried in order. A name fits an entry when it has one of its words, or is one of them run together.
// Addresses use the domains that are reserved for examples, so that test data reaches nobody.
var vocabulary = []struct {
	words string
	make  func(*gofakeit.Faker) string
}{
	{"email mail emailaddress", func(f *gofakeit.Faker) string {
		return strings.ToLower(f.FirstName()+"."+f.LastName()) + "@example.com"
	}},
	{"guid uuid", (*gofakeit.Faker).UUID},
	{"url uri website homepage link", func(f *gofakeit.Faker) string { return "https://example.com/" + slug(f) }},
	{"phone mobile fax telephone", func(f *gofakeit.Faker) string { return f.Numerify("###-555-01##") }},
	{"username login handle nickname", (*gofakeit.Faker).Username},
	{"password hash token secret salt key", func(f *gofakeit.Faker) string { return strings.ReplaceAll(f.UUID(), "-", "") }},
	{"firstname givenname middlename forename fname", (*gofakeit.Faker).FirstName},
	{"lastname surname familyname lname", (*gofakeit.Faker).LastName},
	{"fullname displayname contactname author", (*gofakeit.Faker).Name},
	{"ip ipaddress", func(f *gofakeit.Faker) string { return "192.0.2." + f.Numerify("1##") }},
	{"zip postal postcode zipcode", (*gofakeit.Faker).Zip},
	{"countrycode", (*gofakeit.Faker).CountryAbr},
	{"currency", (*gofakeit.Faker).CurrencyShort},
	{"isbn ean barcode", func(f *gofakeit.Faker) string { return f.Numerify("978##########") }},
	{"code sku number no ref reference id", func(f *gofakeit.Faker) string { return strings.ToUpper(f.Lexify("??")) + f.Numerify("-#####") }},
	{"at date timestamp created updated modified", func(f *gofakeit.Faker) string { return f.Numerify("2023-11-1# 1#:3#:00") }},
	{"street address", (*gofakeit.Faker).Street},
	{"city town", (*gofakeit.Faker).City},
	{"country nationality", (*gofakeit.Faker).Country},
	{"province region", (*gofakeit.Faker).State},
	{"company organization organisation employer supplier vendor publisher", (*gofakeit.Faker).Company},
	{"jobtitle occupation", (*gofakeit.Faker).JobTitle},
	{"color colour", (*gofakeit.Faker).SafeColor},
	{"language locale", (*gofakeit.Faker).LanguageAbbreviation},
	{"timezone", (*gofakeit.Faker).TimeZoneRegion},
	{"gender", (*gofakeit.Faker).Gender},
	{"status state", func(f *gofakeit.Faker) string { return f.RandomString([]string{"new", "active", "pending", "closed"}) }},
	{"slug path filename", slug},
	{"description comment comments note notes body content text message summary bio remarks details reason", sentence},
	{"product item", (*gofakeit.Faker).ProductName},
	{"category", (*gofakeit.Faker).ProductCategory},
	{"title subject headline", title},
	{"customer user person people employee member contact owner student staff actor client", (*gofakeit.Faker).Name},
	{"name label", title},
}

func slug(f *gofakeit.Faker) string { return strings.ToLower(strings.ReplaceAll(title(f), " ", "-")) }

func title(f *gofakeit.Faker) string {
	return capitalised(f.AdjectiveDescriptive() + " " + f.NounCommon())
}

func sentence(f *gofakeit.Faker) string {
	return capitalised("the "+strings.ToLower(title(f))) + " can " + f.VerbAction() + " " + f.AdverbManner() + "."
}

func capitalised(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// Words is a seed.Options.Words. A column that is just "Name" is named after what its table holds.
func Words(source rand.Source, table, column string) func() string {
	faker := gofakeit.NewFaker(source, false)
	words := seed.NameWords(column)
	if owner := seed.NameWords(table); slices.Equal(words, []string{"name"}) && len(owner) > 0 {
		last := owner[len(owner)-1]
		words = append(words, strings.TrimSuffix(last, "s"), strings.TrimSuffix(last, "ies")+"y")
	}
	for i := 1; i < len(seed.NameWords(column)); i++ {
		words = append(words, words[i-1]+words[i])
	}
	for _, entry := range vocabulary {
		for word := range strings.SplitSeq(entry.words, " ") {
			if slices.Contains(words, word) {
				return func() string { return entry.make(faker) }
			}
		}
	}
	return faker.NounCommon
}
