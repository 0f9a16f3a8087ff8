// What every DDL grammar builds its rules from. Keywords and punctuation are patterns, not strings, which
// keeps them out of the tree: a query then visits only the nodes that mean something.

/** Keywords in sequence, in any case: words('not null'). */
const words = (phrase) => {
  const tokens = phrase.split(' ').map((word) => new RegExp(word, 'i'));
  return tokens.length === 1 ? tokens[0] : seq(...tokens);
};

/** Any one of the phrases. */
const oneOf = (...phrases) => choice(...phrases.map(words));

/** At most one of the phrases. */
const maybe = (...phrases) => optional(oneOf(...phrases));

const [OPEN, CLOSE, COMMA, DOT] = [/\(/, /\)/, /,/, /\./];

const list = (rule) => seq(rule, repeat(seq(COMMA, rule)));

const parenthesized = (...rules) => seq(OPEN, ...rules, CLOSE);

/** A plain name that shows in the tree as the given node. */
const name = ($, node) => alias($._identifier, node);

/** A dotted name that shows in the tree as the given node. */
const path = ($, node) => alias($._path, node);

/** A dialect: the base with the rules that differ. A rule that could either end or go on always goes on. */
const extend = (base, dialect) => {
  const extended = grammar(base, dialect);
  const { _word, ...rules } = extended.grammar.rules;
  for (const [key, rule] of Object.entries(rules)) {
    if (rule.type !== 'PATTERN') rules[key] = prec.right(rule);
  }
  extended.grammar.rules = { ...rules, _word }; // declared any earlier, the word rule beats the keywords
  return extended;
};

module.exports = { extend, words, oneOf, maybe, list, parenthesized, name, path, OPEN, CLOSE, COMMA, DOT };
