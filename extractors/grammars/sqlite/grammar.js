// SQLite's DDL. Types are free text, and a string may stand for a name.
const { extend, words, oneOf, maybe, list, parenthesized, name, path, COMMA } = require('../ansi/helpers.js');

const DEFERRAL = ['deferrable', 'not deferrable', 'initially deferred', 'initially immediate'];

module.exports = extend(require('../ansi/grammar.js'), {
  name: 'erkb_sqlite',

  rules: {
    _table_kind: ($, base) => choice(base, alias(words('virtual'), $.trait)),
    _table_body: ($, base) => choice(base, seq(words('using'), name($, $.method), optional(parenthesized(optional(list($.argument)))))),
    argument: ($) => $._tokens,
    // The comma between two table constraints may be left out.
    _table_element: ($) => choice($.column_definition, repeat1(choice($._constraint_label, $._constraint, $._clause))),
    _table_option: ($, base) => choice(base, COMMA),
    as_query: ($) => seq(words('as'), choice($._word, $._group)),

    column_definition: ($) => seq($._column_name, optional($.data_type), repeat($._column_option)),
    data_type: ($) => seq(repeat1(choice($._word, $._quoted)), optional($._group)),
    _column_option: ($, base) => choice(base, $.identity, $.computed, $.persisted, words('virtual'), $._clause),
    _clause: ($) => choice(oneOf(...DEFERRAL), seq(words('on conflict'), $._word)),
    identity: () => words('autoincrement'),
    _key_part: ($, base) => choice(base, words('asc'), $.descending),
    _key_option: ($, base) => choice(base, $.identity),

    _action: ($, base) => choice(base, $.drop_constraint, $.alter_column),
    _column_change: ($) => choice(seq(words('set'), $.not_null), alias(words('drop not null'), $.null)),

    _identifier: ($, base) => choice(base, $._string),
    _operand: ($) => choice($._number, $._group, $._case, seq($._path, optional($._group))),
    _quoted: () => /"([^"]|"")*"|`([^`]|``)*`|\[[^\]]*\]/,
  },
});
