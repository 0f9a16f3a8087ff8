// The DDL of MySQL and MariaDB.
const { extend, words, oneOf, maybe, list, parenthesized, name, path, COMMA } = require('../ansi/helpers.js');

module.exports = extend(require('../ansi/grammar.js'), {
  name: 'erkb_mysql',

  rules: {
    _statement: ($, base) => choice(base, $.create_routine, $.create_sequence, $.rename_tables),

    create_table: ($) =>
      seq(
        $._create, repeat($._view_option), words('table'), optional($.if_not_exists), path($, $.table_name),
        choice($.like, parenthesized($.like), seq(optional($._table_body), repeat(choice($._table_option, COMMA)), optional($.as_query))),
      ),
    like: ($) => seq(words('like'), path($, $.source_table)),
    _table_element: ($) =>
      choice(
        $.column_definition, $.index, seq(words('period for'), $._word, $._group),
        seq(optional(choice($._constraint_label, words('constraint'))), $._constraint, maybe('enforced', 'not enforced')),
      ),
    _table_option: ($) =>
      choice($._comment, seq($._word, repeat($._group)), seq($._operator, choice($._identifier, $._string, $._number, $._group)), $._number, $._string),
    _comment: ($) => seq(words('comment'), optional($._operator), alias(choice($._string, $._quoted), $.description)),

    _column_name: ($, base) => choice(base, alias(oneOf('period', 'vector'), $.column_name)),
    _column_option: ($, base) =>
      choice(
        base, $.identity, $.computed, $.persisted, $.hidden, $._comment, $._charset, alias(words('key'), $.primary_key), $.position,
        oneOf('virtual', 'visible', 'binary', 'ascii', 'byte', 'unicode', 'unsigned', 'zerofill', 'enforced', 'not enforced', 'compressed'),
        seq(words('on update'), $._operand), seq(oneOf('column_format', 'storage', 'srid'), choice($._word, $._number)),
        seq(words('generated always as row'), $._word), seq(oneOf('with', 'without'), words('system versioning')),
      ),
    data_type: ($) => seq($._type_name, repeat(choice($._group, oneOf('precision', 'varying', 'unsigned', 'signed', 'zerofill')))),
    _type_name: (_, base) => choice(base, seq(words('long'), maybe('varchar', 'varbinary'))),
    _charset: ($) => seq(oneOf('character set', 'charset'), choice($._identifier, $._string)),
    collation: ($) => seq(words('collate'), optional($._operator), alias(choice($._identifier, $._string), $.value)),
    identity: () => oneOf('auto_increment', 'serial default value'),
    persisted: () => oneOf('stored', 'persistent'),
    hidden: () => words('invisible'),
    position: ($) => choice(words('first'), seq(words('after'), name($, $.value))),

    primary_key: ($) => seq(words('primary key'), optional($._indexed)),
    unique: ($) => seq(words('unique'), maybe('key', 'index'), optional($.if_not_exists), optional($._indexed)),
    index: ($) => seq(choice(oneOf('key', 'index'), seq($.method, maybe('key', 'index'))), optional($.if_not_exists), $._indexed),
    method: () => oneOf('fulltext', 'spatial', 'vector'),
    _indexed: ($) => seq(optional(name($, $.index_name)), optional($._using), $._keys, repeat($._index_option)),
    _using: ($) => seq(words('using'), $._word),
    _index_option: ($) =>
      choice(
        $._using, oneOf('visible', 'invisible', 'ignored'), seq(words('with parser'), $._identifier), seq(words('comment'), choice($._string, $._quoted)),
        seq(oneOf('key_block_size', 'algorithm', 'lock'), optional($._operator), choice($._word, $._number)),
      ),
    foreign_key: ($) => seq(words('foreign key'), optional($.if_not_exists), optional(name($, $.index_name)), $._keys, $.references),

    alter_table: ($) =>
      seq(
        words('alter'), maybe('ignore', 'online'), words('table'), optional($.if_exists), path($, $.table_name),
        optional(choice(words('nowait'), seq(words('wait'), $._number))), optional(list($._action)),
      ),
    _action: ($, base) =>
      choice(
        base, seq(words('add'), maybe('column'), optional($.if_not_exists), $._table_body), $.drop_constraint, $.alter_column, $.redefine_column,
        alias($._dropped_index, $.drop_index), $.drop_primary_key, $.drop_foreign_key, $.rename_index,
        seq(choice($._comment, $._word, oneOf('add partition', 'drop partition', 'alter index', 'alter check')), repeat(choice($._token, $._comment))),
      ),
    rename: ($) => seq(words('rename'), maybe('to', 'as'), path($, $.new_name)),
    rename_column: ($) => seq(words('rename column'), name($, $.column_name), words('to'), name($, $.new_name)),
    rename_index: ($) => seq(words('rename'), oneOf('index', 'key'), name($, $.index_name), words('to'), name($, $.new_name)),
    redefine_column: ($) =>
      choice(
        seq(words('modify'), maybe('column'), optional($.if_exists), $.column_definition),
        seq(words('change'), maybe('column'), optional($.if_exists), name($, $.old_name), $.column_definition),
      ),
    _column_change: ($, base) => choice(base, seq(words('set'), choice($.hidden, words('visible')))),
    drop_constraint: ($) => seq(words('drop'), oneOf('constraint', 'check'), optional($.if_exists), name($, $.constraint_name)),
    _dropped_index: ($) => seq(words('drop'), oneOf('index', 'key'), optional($.if_exists), name($, $.index_name)),
    drop_primary_key: () => words('drop primary key'),
    drop_foreign_key: ($) => seq(words('drop foreign key'), optional($.if_exists), name($, $.constraint_name)),
    rename_tables: ($) => seq(words('rename'), oneOf('table', 'tables'), list(alias($._renamed_table, $.alter_table))),
    _renamed_table: ($) => seq(optional($.if_exists), path($, $.table_name), alias($._new_table_name, $.rename)),
    _new_table_name: ($) => seq(words('to'), path($, $.new_name)),

    create_index: ($) =>
      seq(
        $._create, optional(choice($.is_unique, $.method)), words('index'), optional($.if_not_exists), name($, $.index_name), optional($._using),
        words('on'), path($, $.table_name), $._keys, repeat($._index_option),
      ),
    drop_index: ($) => seq(words('drop index'), optional($.if_exists), name($, $.index_name), words('on'), path($, $.table_name), repeat($._index_option)),

    create_view: ($) =>
      seq(
        choice($._create, alias(words('alter'), $.replace)), repeat($._view_option), words('view'), optional($.if_not_exists), path($, $.object_name),
        optional(parenthesized(list(name($, $.column_name)))),
      ),
    _view_option: ($, base) => choice(base, seq(words('sql security'), $._word), seq(oneOf('algorithm', 'definer'), $._operator, $._tokens)),
    parameter: ($, base) => seq(base, repeat(choice($._charset, $.collation))),
    create_sequence: ($) =>
      seq($._create, words('sequence'), optional($.if_not_exists), path($, $.object_name), repeat(choice($._sequence_option, $._word, seq($._operator, $._word)))),
    object_kind: (_, base) => choice(base, oneOf('tables', 'temporary table', 'function', 'procedure', 'sequence', 'schema', 'database')),

    _operand: ($, base) => choice(base, seq(choice($._path, $._string), $._string)),
    _quoted: () => /"([^"]|"")*"|`([^`]|``)*`/,
    _run: () => /[^\x00-\x20()'"`\/-][^()'"`\/-]*/,
    _word: () => /\d*[A-Za-z_@$][A-Za-z0-9_$@]*/,
  },
});
