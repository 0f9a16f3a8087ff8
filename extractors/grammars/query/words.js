// Helpers for the query grammars.
//
// The grammars read text that extractors/sqlquery has rewritten in place, so they need not know how each
// dialect quotes, comments or spells: reserved words arrive in upper case and all other words in lower case,
// a quoted or dotted name is one run of "_" (led by a quote where it touches another name), a parameter
// starts with "@", and comments are blank.

// The last letter of a reserved word is in lower case ("In", "INTo"). No token then starts another, which
// lets the generator merge most of its states.
const spell = (text) => text.replace(/[A-Z]$/, (letter) => letter.toLowerCase());

// A pattern, unlike a string, makes no node, so queries need not step over keywords and punctuation.
const hidden = (text) => new RegExp(spell(text).replace(/[()[\]*+?.|]/g, '\\$&'));

// k('ORDER BY') is those tokens in turn. An upper-case word is reserved; a lower-case one can also be a name.
const k = (text) => (text.includes(' ') ? seq(...text.split(' ').map(hidden)) : hidden(text));
const anyOf = (text) => choice(...text.trim().split(/\s+/).map(hidden));
const maybe = (text) => optional(k(text));
const list = (rule) => seq(rule, repeat(seq(k(','), rule)));
const parens = (...rules) => seq(k('('), ...rules, k(')'));

// A rule takes all that it can. That is how T-SQL itself finds the end of a statement with no semicolon.
const greedy = (...rules) => prec.right(seq(...rules));

const PREC = { logic: 1, not: 2, compare: 3, arithmetic: 4, prefix: 5, postfix: 6 };

module.exports = { k, anyOf, maybe, list, parens, greedy, PREC };
