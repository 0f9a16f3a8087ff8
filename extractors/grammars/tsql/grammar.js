// SQL Server's DDL, and the system procedures that change a schema.
const { extend, words, oneOf, maybe, list, parenthesized, name, path, COMMA, DOT } = require('../ansi/helpers.js');

module.exports = extend(require('../ansi/grammar.js'), {
  name: 'erkb_tsql',

  rules: {
    _statement: ($, base) =>
      choice(
        base, $.create_routine, $.create_sequence, $.alter_sequence, $.create_type, $.create_synonym, $.create_schema, $.transfer, $.execute,
        $.create_full_text, $.drop_full_text,
      ),

    create_table: ($) =>
      seq(words('create'), optional($.trait), words('table'), path($, $.table_name), optional($._table_body), repeat($._table_option), optional($.as_query)),
    trait: () => words('external'),
    // SQL Server takes a trailing comma.
    _table_body: ($) => parenthesized($._table_element, repeat(seq(COMMA, $._table_element)), optional(COMMA)),
    _table_option: ($) =>
      choice($._placement, seq(words('with'), $._options), seq(words('as'), choice(alias(oneOf('node', 'edge'), $.trait), words('filetable'), $.like))),
    like: ($) => seq(words('clone of'), path($, $.source_table), optional(seq(words('at'), $._string))),
    _options: ($) => parenthesized(list($.option)),
    option: ($) =>
      seq(name($, $.option_name), optional(seq($._operator, choice(path($, $.value), $._string, $._signed))), optional($._option_rest)),
    _option_rest: ($) => choice($._options, seq($._word, optional($._tokens)), parenthesized($._number)),
    _placement: ($) => seq(oneOf('on', 'textimage_on', 'filestream_on'), choice($._identifier, $._string), optional($._group)),
    period: ($) => seq(words('period for system_time'), $._keys),

    column_definition: ($) => seq($._column_name, optional(choice($.data_type, $.computed)), repeat($._column_option)),
    _column_name: ($, base) => choice(base, alias(words('period'), $.column_name)),
    _column_option: ($, base) =>
      choice(
        base, $.identity, $.persisted, $.generated, $.hidden, $.period,
        oneOf('rowguidcol', 'not enforced', 'sparse', 'filestream', 'not for replication', 'with values', 'column_set for all_sparse_columns'),
        seq(oneOf('masked with', 'encrypted with'), $._group), $._placement, $._index_options,
      ),
    computed: ($) => seq(words('as'), alias($._expression, $.expression)),
    persisted: () => words('persisted'),
    identity: ($) => seq(words('identity'), optional(parenthesized(alias($._signed, $.start), optional(seq(COMMA, alias($._signed, $.increment)))))),
    generated: ($) => seq(words('generated always as'), alias($._generator, $.value)),
    _generator: ($) => seq($._word, $._word),
    hidden: () => words('hidden'),

    _constraint: ($, base) => choice(base, $.index, seq(words('connection'), $._group, maybe('on delete cascade', 'on delete no action'))),
    _table_element: ($) =>
      choice($.column_definition, $.period, seq(optional($._constraint_label), choice($._constraint, $.default_for), repeat($._trailer))),
    // The comma between two table constraints may be left out.
    _trailer: ($) => choice($._placement, $._index_options, oneOf('not for replication', 'not enforced', 'with values'), $._constraint_label, $._constraint),
    _index_options: ($) => seq(words('with'), choice($._group, seq($._word, optional(seq($._operator, $._number))))),
    _key_part: ($, base) => choice(base, $.clustering, alias(words('hash'), $.method)),
    key: ($) => $._identifier,
    _key_option: ($) => choice(words('asc'), $.descending),
    clustering: () => oneOf('clustered', 'nonclustered'),
    check: ($) => seq(words('check'), maybe('not for replication'), alias($._group, $.expression)),
    default_for: ($) => seq($.default, words('for'), name($, $.column_name)),
    index: ($) =>
      seq(
        words('index'), name($, $.index_name),
        repeat(choice($._key_part, $.is_unique, alias(words('columnstore'), $.method), $._include, $._column_order)), optional($._where),
      ),
    _column_order: ($) => seq(words('order'), $._group),
    _tokens: ($) => repeat1($._token),

    alter_table: ($) => seq(words('alter table'), path($, $.table_name), maybe('with check', 'with nocheck'), $._action),
    _action: ($) =>
      choice(
        seq(words('add'), $._table_element, repeat(seq(COMMA, $._table_element)), optional(COMMA)),
        seq(words('drop'), list(seq($._dropped, optional(seq(words('with'), $._group))))),
        $.redefine_column, $.alter_column, seq(words('set'), $._options),
        seq(oneOf('check', 'nocheck', 'enable', 'disable', 'switch', 'rebuild', 'alter index', 'split', 'merge'), repeat(choice($._token, COMMA))),
      ),
    drop_column: ($) => seq(words('column'), optional($.if_exists), name($, $.column_name)),
    drop_constraint: ($) => seq(words('constraint'), optional($.if_exists), name($, $.constraint_name)),
    _dropped_index: ($) => seq(words('index'), optional($.if_exists), name($, $.index_name)),
    drop_period: () => words('period for system_time'),
    _dropped: ($) =>
      choice(
        $.drop_column, $.drop_constraint, alias($._dropped_index, $.drop_index), $.drop_period,
        name($, $.drop_next), alias(words('period'), $.drop_next),
      ),
    redefine_column: ($) => seq(words('alter column'), $.column_definition),
    alter_column: ($) =>
      seq(words('alter column'), $._column_name, choice(seq(words('add'), choice($.hidden, $.persisted, $._tokens)), seq(words('drop'), $._tokens))),

    create_index: ($) =>
      seq(
        words('create'), repeat(choice($.is_unique, $.clustering, $.method, oneOf('primary', 'selective'))), words('index'), name($, $.index_name),
        words('on'), path($, $.table_name), optional($._keys), optional($._column_order), optional($._include), optional($._where),
        optional(seq(oneOf('with', 'on', 'using', 'for', 'filestream_on'), repeat(choice($._token, COMMA)))),
      ),
    method: () => oneOf('columnstore', 'xml', 'spatial', 'json', 'vector'),
    create_full_text: ($) => seq(words('create fulltext index on'), path($, $.table_name), optional($._group), words('key'), repeat(choice($._token, COMMA))),
    drop_full_text: ($) => seq(words('drop fulltext index on'), path($, $.table_name)),
    drop_index: ($) =>
      seq(
        words('drop index'), optional($.if_exists),
        list(seq(path($, $.index_name), optional(seq(words('on'), path($, $.table_name))), optional(seq(words('with'), $._group)))),
      ),

    _create: ($) => choice(seq(words('create'), optional($.replace)), alias(words('alter'), $.replace)),
    replace: () => words('or alter'),
    _view_option: ($) => alias(words('materialized'), $.trait),
    create_trigger: ($) => seq($._create, words('trigger'), path($, $.object_name), words('on'), choice(oneOf('database', 'all'), path($, $.table_name))),
    create_routine: ($) =>
      seq(
        $._create, alias(oneOf('procedure', 'proc', 'function'), $.object_kind), path($, $.object_name), optional(/;\d+/),
        optional(choice(list($.parameter), parenthesized(optional(list($.parameter))))), optional(seq(words('returns'), $.returns)),
      ),
    // Mostly one token, as parameters are the bulk of what a project's files declare.
    parameter: ($) => seq($._declaration, optional($._tokens)),
    _declaration: () => /@[\w$#@]*(\s+[\w\s]*\w(\s*\([\w ,]*\))?)?/,
    returns: ($) => choice($.data_type, seq(optional($._variable), maybe('as'), words('table'), optional($._table_body))),

    alter_sequence: ($) => seq(words('alter sequence'), path($, $.object_name), repeat($._sequence_option)),
    create_type: ($) =>
      seq(
        words('create type'), path($, $.object_name),
        choice(
          seq(words('from'), $.data_type, optional(choice($.null, $.not_null))),
          seq(words('as table'), $._table_body, optional($._index_options)),
          seq(words('external name'), $._tokens),
        ),
      ),
    create_synonym: ($) => seq(words('create synonym'), path($, $.object_name), words('for'), path($, $.value)),
    create_schema: ($) => seq(words('create schema'), maybe('authorization'), name($, $.object_name), optional(seq(words('authorization'), $._identifier))),
    transfer: ($) =>
      seq(
        words('alter schema'), name($, $.new_schema), words('transfer'),
        optional(seq(alias($._tokens_before_scope, $.object_kind), /::/)), path($, $.object_name),
      ),
    _tokens_before_scope: ($) => choice($._word, words('xml schema collection')),
    drop: ($, base) => seq(base, maybe('on database', 'on all server')),
    object_kind: (_, base) => choice(base, oneOf('procedure', 'proc', 'function', 'type', 'sequence', 'synonym', 'schema', 'database', 'external table')),

    execute: ($) =>
      seq(
        maybe('exec', 'execute'), optional(seq($._variable, $._operator)),
        repeat(seq(optional($._identifier), DOT)), name($, $.procedure_name), optional(list($.argument)),
      ),
    // One token, as scripts hold thousands of these.
    argument: ($) => choice($._named_string, seq(optional($._argument_label), choice($._string, $._signed, $._variable, $._identifier), maybe('out', 'output'))),
    _named_string: () => /@\w+\s*=\s*[Nn]?'([^']|'')*'/,
    _argument_label: () => /@\w+\s*=/,

    _operation: ($, base) => choice(base, seq(words('at time zone'), $._operand), seq(/::/, $._operand), seq(DOT, $._operand)),
    _operand: ($, base) => choice(base, seq(words('next value for'), $._path)),
    _token: ($, base) => choice(base, $._variable),
    _path: ($, base) => choice(base, $._variable, $._two_part_name),
    _dotted_path: ($) => seq(choice($._identifier, $._variable, $._two_part_name), repeat1(seq(repeat1(DOT), $._identifier))),
    _two_part_name: () => /\[[\w ]+\]\.\[([^\]]|\]\])*\]/,
    _quoted: () => /"([^"]|"")*"|\[([^\]]|\]\])*\]/,
    _variable: () => /@[A-Za-z0-9_$#@]*/,
    _word: () => /[A-Za-z_#][A-Za-z0-9_$#@]*/,
  },
});
