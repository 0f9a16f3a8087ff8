// T-SQL queries and the bodies of routines. Control flow is a flat run of statements: nothing that is
// checked depends on its nesting, and a script can then be cut before any IF or BEGIN.
const base = require('../query/grammar');
const { k, anyOf, maybe, list, parens, greedy, PREC } = require('../query/words');

// The name token goes last, or it would win over the words that can also be names.
const { _name, ...rules } = base.grammar.rules;

module.exports = grammar({ grammar: { ...base.grammar, rules } }, {
  name: 'tsqlquery',

  rules: {
    script: ($, previous) => seq(optional(alias($._bare_call, $.execute)), previous),
    // The first statement of a batch can call a procedure with no EXEC.
    _bare_call: ($) => greedy(alias($._name, $.object_name), optional(list($.argument))),
    _statement: ($, previous) => choice(previous, $.execute, $.use, $._declare, $._set, $._control, $._cursor_operation),

    _control: ($) => choice(
      greedy(anyOf('IF WHILE PRINT'), $._expression),
      greedy(k('RETURN'), optional($._expression)),
      greedy(k('THROW'), optional($._expressions)),
      greedy(k('RAISERROR'), choice($.group, seq($._number, choice($._string, $._variable))), optional($._options)),
      $.block_start, $.block_end, anyOf('ELSE BREAK CONTINUE'), seq(k('GOTO'), $._name),
      greedy(anyOf('BEGIN COMMIT ROLLBACK SAVE'), maybe('distributed'), anyOf('TRAN TRANSACTION'), optional(choice($._name, $._variable)),
        optional(seq(k('WITH'), choice(seq(k('mark'), optional(choice($._string, $._variable))), $._loose_group)))),
      greedy(anyOf('COMMIT ROLLBACK'), maybe('work'), optional(seq(k('WITH'), $._loose_group))),
    ),
    block_start: ($) => greedy(k('BEGIN'), optional(choice(anyOf('try catch'), seq(k('atomic WITH'), $._loose_group)))),
    block_end: () => greedy(k('END'), optional(anyOf('try catch'))),
    _options: ($) => greedy(k('WITH'), list(choice($._name, seq(k('RETURNS NULL ON NULL'), $._name), k('called ON NULL input'),
      seq($._name, k('='), choice($._name, k('ON'))), seq(anyOf('EXEC EXECUTE'), k('AS'), choice($._name, $._string))))),

    _set: ($) => choice(
      greedy(k('SET'), $._variable, choice(k('='), $._operator), choice($._expression, $._cursor)),
      greedy(k('SET'), repeat1(choice($._name, $._string, $._number, anyOf(', - TRAN TRANSACTION'))), optional(choice(k('ON'), $._variable, $._arguments))),
    ),
    _declare: ($) => greedy(k('DECLARE'), choice(list($.declaration), seq(repeat1($._name), $._cursor))),
    declaration: ($) => greedy(alias($._variable, $.object_name), maybe('AS'), choice(
      seq(k('TABLE'), $.column_definitions),
      seq(choice($.type, k('CURSOR')), repeat(choice(anyOf('out output readonly varying NULL'), k('NOT NULL'), seq(k('='), $._default)))))),
    _default: ($) => greedy($._expression),
    _cursor: ($) => seq(k('CURSOR'), repeat($._name), k('FOR')),
    _cursor_operation: ($) => choice(
      seq(anyOf('OPEN CLOSE DEALLOCATE'), maybe('global'), choice($._name, $._variable)),
      greedy(k('FETCH'), repeat1(choice($._name, $._variable, $._number, anyOf('FROM INTO , -')))),
    ),
    use: ($) => seq(k('USE'), $.object_name),

    execute: ($) => greedy(anyOf('EXEC EXECUTE'),
      choice(seq($.group, optional(seq(k('AS'), $._name, k('='), $._string)), optional(seq(k('at'), maybe('data_source'), $._name))),
        seq(optional(seq($._variable, k('='))), $.object_name, optional(list($.argument)))),
      optional(seq(k('WITH'), list(choice(k('recompile'), seq(k('result sets'), choice($._name, $._loose_group))))))),
    argument: ($) => greedy(optional(seq(alias($._variable, $.parameter_name), k('='))),
      choice($._variable, $._name, seq(optional(choice(k('-'), $._operator)), $.literal)), optional(anyOf('out output'))),

    _define: () => choice(seq(k('CREATE'), maybe('OR ALTER')), k('ALTER')),
    create_table: ($) => greedy(k('CREATE TABLE'), $.object_name, $.column_definitions),
    view_header: ($) => seq($._define, k('VIEW'), $.object_name, optional($.column_list), optional($._options), k('AS')),
    routine_header: ($) => greedy($._define, anyOf('PROC PROCEDURE FUNCTION'), $.object_name,
      optional(choice(list($.declaration), parens(optional(list($.declaration))))),
      optional(seq(k('RETURNS'), choice($.declaration, $.type, seq(k('TABLE'), optional($._loose_group))))),
      optional($._options), optional(seq(k('ORDER'), $._loose_group)), maybe('FOR replication'), maybe('AS')),
    trigger_header: ($) => seq($._define, k('TRIGGER'), $.object_name, k('ON'), choice(alias($._trigger_table, $.target), k('database'), k('ALL server')),
      optional($._options), choice(anyOf('FOR after'), k('instead of')), list(choice(anyOf('INSERT UPDATE DELETE'), $._name)),
      maybe('WITH append'), maybe('NOT FOR replication'), k('AS')),
    _trigger_table: ($) => $.object_name,

    with_clause: ($) => seq(k('WITH'), list(choice($.common_table, seq(anyOf('xmlnamespaces change_tracking_context'), $._loose_group)))),
    select_list: ($) => greedy(k('SELECT'), optional(anyOf('ALL DISTINCT')), optional($._top), $._items),
    _clause: ($, previous) => choice(previous, $.for_document, $._for_cursor, $._query_hints),
    into_clause: ($) => greedy(k('INTO'), $.object_name, optional(seq(k('ON'), $._name))),
    for_document: ($) => greedy(k('FOR'), anyOf('xml json'), list($._document_option)),
    _document_option: ($) => greedy(repeat1($._name), optional($._loose_group)),
    _for_cursor: ($) => greedy(k('FOR'), choice(k('browse'), k('read only'), seq(k('UPDATE'), optional(seq(k('of'), list($._name)))))),
    _query_hints: ($) => seq(k('OPTION'), $._loose_group),
    _table_hints: ($) => seq(k('WITH'), $._loose_group),

    _join: ($, previous) => choice(previous, seq($.lateral, $._source), $.pivot, $.unpivot),
    _join_operator: () => seq(optional(choice(k('CROSS'),
      seq(choice(k('INNER'), seq(anyOf('LEFT RIGHT FULL'), maybe('OUTER'))), optional(anyOf('loop hash MERGE remote'))))), k('JOIN')),
    lateral: () => seq(anyOf('CROSS OUTER'), k('apply')),
    table_source: ($) => greedy($.object_name, optional($._period), optional($._correlation),
      optional(seq(k('TABLESAMPLE'), maybe('system'), $._loose_group, optional(seq(k('repeatable'), $._loose_group)))), optional($._table_hints)),
    _period: ($) => greedy(k('SYSTEM_TIME'), choice(k('ALL'), seq(k('AS of'), $._moment), seq(k('contained IN'), $._loose_group),
      seq(anyOf('FROM BETWEEN'), $._moment, anyOf('to AND'), $._moment))),
    _moment: ($) => choice($._string, $._variable, $._name),
    function_source: ($) => greedy($.call, optional(seq(k('WITH'), choice($.column_definitions, $._name))), optional(seq($._correlation, optional($._table_hints)))),
    pivot: ($) => greedy(k('PIVOT'), parens($.call, k('FOR'), $.column_reference, k('IN'), $.column_list), maybe('AS'), $.alias),
    unpivot: ($) => greedy(k('UNPIVOT'), parens($.column_name, k('FOR'), $.column_name, k('IN'), $.group), maybe('AS'), $.alias),

    insert: ($) => greedy(optional($.with_clause), k('INSERT'), optional($._top), maybe('INTO'), $.target, optional($.column_list),
      repeat($.output_clause), choice($._inserted, $.execute), optional($._query_hints)),
    update: ($) => greedy(optional($.with_clause), k('UPDATE'), optional($._top), $.target, $.set_clause, repeat($._change_clause)),
    delete: ($) => greedy(optional($.with_clause), k('DELETE'), optional($._top), maybe('FROM'), $.target, repeat($._change_clause)),
    target: ($) => greedy(choice($.object_name, seq(anyOf('openquery openrowset'), $._loose_group)), optional($._table_hints)),
    _merge_target: ($) => seq($.object_name, optional($._table_hints), optional(seq(maybe('AS'), $.alias))),
    _change_clause: ($, previous) => choice(previous, $._query_hints),
    assignment: ($) => greedy(choice(seq(choice($.column_name, $._variable), optional(seq(choice(k('='), $._operator), $._expression))), $.call)),
    output_clause: ($) => greedy(k('OUTPUT'), $._items, optional(seq(k('INTO'), $.object_name, optional($.column_list)))),
    truncate: ($) => greedy(k('TRUNCATE TABLE'), $.target),

    operation: ($, previous) => choice(previous,
      greedy(k('NEXT value FOR'), $._name, optional(seq(k('OVER'), $._window)))),
    _argument: (_, previous) => choice(previous, k('NULL ON NULL')),
    _argument_clause: ($, previous) => choice(previous, seq(anyOf('NULL absent'), k('ON NULL')), seq(k('returning'), $._name, optional($._loose_group))),
    _loose: ($, previous) => choice(previous, anyOf('USE TRAN TRANSACTION')),

    _name: () => _name,
  },
});
