package sequelize

import (
	"strings"
	"unicode"

	"erkb/extractors/orm"
)

// inflections give the same words as the inflection package that Sequelize uses.
var inflections = orm.Inflections{
	Plurals: "^men ^women people children [ti]a [^aeiouy]ies quies series movies [^fo]ves xes ches sses shes [ml]ice oes ^oxen " +
		"^feet ^teeth ^geese ^criteria ^genera ^man:men ^woman:women person:people child:children drive:drives ^ox:oxen " +
		"axis:axes testis:testes octopus:octopuses virus:viruses alias:aliases status:statuses canvas:canvases " +
		"campus:campuses ^summons:summonses ^bonus:bonuses bus:buses buffalo:buffaloes tomato:tomatoes potato:potatoes " +
		"[ti]um:a sis:ses [^f]fe:ves [lr]f:ves [^aeiouy]y:ies quy:quies matrix:matrices vertex:vertices index:indices " +
		"x:xes ch:ches ss:sses sh:shes [ml]ouse:ice ^foot:feet ^tooth:teeth ^goose:geese quiz:quizzes ^whereas:whereases " +
		"^criterion:criteria ^genus:genera s :s",
	Singulars: "axis testis octopus virus alias status canvas campus ^summons ^bonus bus sis ss ^whereas ^genus ^men:man " +
		"^women:woman people:person children:child databases:database drives:drive ^genera:genus ^criteria:criterion " +
		"[ti]a:um analyses:analysis bases:basis diagnoses:diagnosis prognoses:prognosis synopses:synopsis theses:thesis " +
		"hives:hive tives:tive curves:curve [lr]ves:f aves:ave [^fo]ves:fe movies:movie [^aeiouy]ies:y quies:quy xes:x " +
		"ches:ch sses:ss shes:sh [ml]ice:ouse buses:bus oes:o crises:crisis testes:testis octopuses:octopus viruses:virus " +
		"aliases:alias canvases:canvas statuses:status campuses:campus ^summonses:summons ^bonuses:bonus ^oxen:ox " +
		"matrices:matrix vertices:vertex indices:index ^feet:foot ^teeth:tooth ^geese:goose quizzes:quiz " +
		"^whereases:whereas s:",
	Uncountable: "accommodation adulthood advertising advice aggression aid air aircraft alcohol anger applause arithmetic " +
		"assistance athletics bacon baggage beef biology blood botany bread butter carbon cardboard cash chalk chaos " +
		"chess crossroads countryside dancing deer dignity dirt dust economics education electricity engineering " +
		"enjoyment envy equipment ethics evidence evolution fame fiction flour flu food fuel fun furniture gallows " +
		"garbage garlic genetics gold golf gossip gratitude grief guilt gymnastics happiness hardware harm hate hatred " +
		"health heat help homework honesty honey hospitality housework humour hunger hydrogen ice importance inflation " +
		"information innocence iron irony jam jewelry judo karate knowledge lack laughter lava leather leisure lightning " +
		"linguine linguini linguistics literature litter livestock logic loneliness luck luggage macaroni machinery magic " +
		"management mankind marble mathematics mayonnaise measles methane milk minus money mud music mumps nature news " +
		"nitrogen nonsense nurture nutrition obedience obesity oxygen pasta patience physics poetry pollution poverty " +
		"pride psychology publicity punctuation quartz racism relaxation reliability research respect revenge rice " +
		"rubbish rum safety scenery seafood seaside series shame sheep shopping sleep smoke smoking snow soap software " +
		"soil spaghetti species steam stuff stupidity sunshine symmetry tennis thirst thunder timber traffic " +
		"transportation trust underwear unemployment unity validity veal vegetation vegetarianism vengeance violence " +
		"vitality warmth wealth weather welfare wheat wildlife wisdom yoga zinc zoology",
}

// underscore parts a name before every capital: "userID" becomes "user_i_d".
func underscore(name string) string {
	var parted strings.Builder
	for _, letter := range name {
		if 'A' <= letter && letter <= 'Z' {
			parted.WriteByte('_')
		}
		parted.WriteRune(unicode.ToLower(letter))
	}
	return strings.TrimPrefix(parted.String(), "_")
}
