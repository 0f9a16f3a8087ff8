// The DDL that the dialects share. Each extends it with grammar(base, {…}); it has no parser of its own.
//
// The byte scanner has already cut the text into statements, cut the bodies off views and routines, and
// turned block comments, placeholders and non-ASCII letters into plain ASCII of the same length.
// Expressions are balanced runs of tokens, which is all that reading tables needs.
const { words, oneOf, maybe, list, parenthesized, name, path, COMMA, DOT } = require('./helpers.js');

module.exports = grammar({
  name: 'ansi',
  word: ($) => $._word,
  extras: ($) => [/[\x01-\x20]/, $.comment],
  inline: ($) => [$._identifier, $._create, $._table_kind, $._view_option, $._column_name, $._type_name, $._path, $._column_option],

  rules: {
    script: ($) => seq(optional($._statement), repeat(seq(/;/, optional($._statement)))),

    _statement: ($) => choice($.create_table, $.alter_table, $.create_index, $.create_view, $.create_trigger, $.drop_index, $.drop),

    create_table: ($) =>
      seq(
        words('create'), optional($._table_kind), words('table'), optional($.if_not_exists), path($, $.table_name),
        optional($._table_body), repeat($._table_option), optional($.as_query),
      ),
    _table_kind: ($) => $.temporary,
    temporary: () => oneOf('temp', 'temporary'),
    _table_body: ($) => parenthesized(list($._table_element)),
    _table_element: ($) => choice($.column_definition, seq(optional($._constraint_label), $._constraint)),
    _table_option: ($) => $._word,
    as_query: ($) => seq(maybe('as'), choice(oneOf('select', 'values'), seq(words('as'), $._group))),
    if_not_exists: () => words('if not exists'),
    if_exists: () => words('if exists'),

    column_definition: ($) => seq($._column_name, $.data_type, repeat($._column_option)),
    _column_name: ($) => name($, $.column_name),
    _column_option: ($) => choice($._constraint_label, $._constraint, $.references, $.not_null, $.null, $.default, $.collation),
    data_type: ($) => seq($._type_name, repeat(choice($._size, $._group, oneOf('precision', 'varying')))),
    _size: () => /\([\w ,]*\)/,
    _type_name: ($) => choice($._path, seq(words('national'), $._word)),
    not_null: () => words('not null'),
    null: () => words('null'),
    default: ($) => seq(words('default'), alias($._expression, $.expression)),
    collation: ($) => seq(words('collate'), path($, $.value)),
    computed: ($) => seq(maybe('generated always'), words('as'), alias($._group, $.expression)),
    persisted: () => words('stored'),

    // A constraint has the same form on a column and on a table; only its list of keys is optional.
    _constraint_label: ($) => seq(words('constraint'), name($, $.constraint_name)),
    _constraint: ($) => choice($.primary_key, $.unique, $.foreign_key, $.check),
    primary_key: ($) => seq(words('primary key'), repeat($._key_part)),
    unique: ($) => seq(words('unique'), repeat($._key_part)),
    _key_part: ($) => $._keys,
    _keys: ($) => parenthesized(list(seq($.key, repeat($._key_option)))),
    key: ($) => $._expression,
    _key_option: ($) => choice(words('asc'), $.descending, seq(words('collate'), $._path)),
    descending: () => words('desc'),
    foreign_key: ($) => seq(words('foreign key'), optional($._keys), $.references),
    references: ($) =>
      seq(
        words('references'), path($, $.referenced_table), optional(parenthesized(list(name($, $.referenced_column)))),
        repeat($._reference_option),
      ),
    _reference_option: ($) =>
      choice(
        seq(words('on delete'), alias($._referential_action, $.on_delete)),
        seq(words('on update'), alias($._referential_action, $.on_update)),
        seq(words('match'), $._word),
      ),
    _referential_action: () => oneOf('cascade', 'restrict', 'no action', 'set null', 'set default'),
    check: ($) => seq(words('check'), alias($._group, $.expression)),

    alter_table: ($) => seq(words('alter table'), path($, $.table_name), list($._action)),
    _action: ($) => choice($._add, $.drop_column, $.rename_column, $.rename),
    _add: ($) => seq(words('add'), maybe('column'), optional($.if_not_exists), $._table_element),
    drop_column: ($) => seq(words('drop'), maybe('column'), optional($.if_exists), name($, $.column_name), maybe('cascade', 'restrict')),
    drop_constraint: ($) => seq(words('drop constraint'), optional($.if_exists), name($, $.constraint_name), maybe('cascade', 'restrict')),
    rename_column: ($) => seq(words('rename'), maybe('column'), name($, $.column_name), words('to'), name($, $.new_name)),
    rename: ($) => seq(words('rename to'), path($, $.new_name)),
    alter_column: ($) => seq(words('alter'), maybe('column'), name($, $.column_name), $._column_change),
    _column_change: ($) => choice(seq(words('set'), $.default), $.drop_default),
    drop_default: () => words('drop default'),

    create_index: ($) =>
      seq(
        words('create'), optional($.is_unique), words('index'), optional($.if_not_exists), path($, $.index_name),
        words('on'), path($, $.table_name), $._keys, optional($._where),
      ),
    is_unique: () => words('unique'),
    _where: ($) => seq(words('where'), alias($._tokens, $.filter)),
    _include: ($) => seq(words('include'), parenthesized(list(name($, $.included_column)))),
    drop_index: ($) => seq(words('drop index'), optional($.if_exists), path($, $.index_name)),

    create_view: ($) =>
      seq(
        $._create, repeat($._view_option), words('view'), optional($.if_not_exists), path($, $.object_name),
        optional(parenthesized(list(name($, $.column_name)))),
      ),
    _create: ($) => seq(words('create'), optional($.replace)),
    replace: () => words('or replace'),
    _view_option: ($) => $.temporary,
    create_trigger: ($) =>
      seq(
        $._create, repeat($._view_option), words('trigger'), optional($.if_not_exists), path($, $.object_name),
        repeat(choice($._identifier, COMMA)), words('on'), path($, $.table_name),
      ),
    create_routine: ($) =>
      seq(
        $._create, repeat($._view_option), alias(oneOf('procedure', 'function'), $.object_kind), optional($.if_not_exists),
        path($, $.object_name), parenthesized(optional(list($.parameter))), optional(seq(words('returns'), $.returns)),
      ),
    parameter: ($) => seq(optional(choice(words('in'), $.output)), name($, $.parameter_name), $.data_type),
    output: () => oneOf('out', 'inout'),
    returns: ($) => $.data_type,

    create_sequence: ($) => seq(words('create sequence'), optional($.if_not_exists), path($, $.object_name), repeat($._sequence_option)),
    _sequence_option: ($) =>
      choice(
        seq(words('as'), $.data_type),
        seq(words('start'), maybe('with'), alias($._signed, $.start)),
        seq(words('increment'), maybe('by'), alias($._signed, $.increment)),
        seq(words('minvalue'), alias($._signed, $.minimum)),
        seq(words('maxvalue'), alias($._signed, $.maximum)),
        alias(oneOf('cycle', 'no cycle'), $.cycle),
        oneOf('no minvalue', 'no maxvalue', 'no cache'),
        seq(oneOf('cache', 'restart', 'restart with'), optional($._signed)),
      ),
    _signed: ($) => seq(repeat($._operator), $._number),

    drop: ($) => seq(words('drop'), $.object_kind, optional($.if_exists), list(path($, $.object_name)), maybe('cascade', 'restrict')),
    object_kind: () => oneOf('table', 'view', 'trigger'),

    _expression: ($) => seq(repeat($._operator), $._operand, repeat($._operation)),
    _operation: ($) => seq(repeat1($._operator), $._operand),
    _operand: ($) => choice($._string, $._number, $._group, $._case, seq($._path, optional($._group))),
    _case: ($) => seq(words('case'), repeat(choice($._token, $._case)), words('end')),
    _tokens: ($) => repeat1($._token),
    _token: ($) => choice($._word, $._quoted, $._string, $._number, $._operator, $._group, DOT),
    _group: ($) => parenthesized(repeat(choice($._run, $._operator, $._string, $._quoted, $._group))),
    _run: () => /[^\x00-\x20()'"`\[\/-][^()'"`\[\/-]*/,

    _path: ($) => choice($._identifier, $._dotted_path),
    _dotted_path: ($) => seq($._identifier, repeat1(seq(DOT, $._identifier))),
    _identifier: ($) => choice($._word, $._quoted),
    _quoted: () => /"([^"]|"")*"/,
    _string: () => /[NnEeXxBb]?'([^']|'')*'/,
    _number: () => /(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?|0[xXbB][0-9a-fA-F]*/,
    _operator: () => /[-+*\/%<>=!~^&|?]/,
    comment: () => /--[^\n]*/,
    _word: () => /[A-Za-z_@][A-Za-z0-9_$]*/,
  },
});
