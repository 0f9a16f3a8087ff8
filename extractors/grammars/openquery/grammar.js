// The queries of PostgreSQL, MySQL and SQLite. These dialects end each statement with a semicolon, so
// extractors/sqlquery finds the queries in a routine's body by itself and hands them over one at a time.
const base = require('../query/grammar');
const { k, anyOf, maybe, list, parens, greedy, PREC } = require('../query/words');

// The name token goes last, or it would win over the words that can also be names.
const { _name, ...rules } = base.grammar.rules;

module.exports = grammar({ grammar: { ...base.grammar, rules } }, {
  name: 'openquery',

  rules: {
    script: ($) => seq(optional($._piece), repeat(seq(k(';'), optional($._piece)))),
    _piece: ($) => choice($._statement, $.execute, $.use, $.column_reference),
    execute: ($) => seq(k('CALL'), $.object_name, optional(parens(optional(list($.argument))))),
    argument: ($) => seq(optional(seq(alias($._name, $.parameter_name), k('=>'))), $._expression),
    use: ($) => seq(k('USE'), $.object_name),

    with_clause: ($) => seq(k('WITH'), maybe('recursive'), list($.common_table)),
    common_table: ($) => seq($.alias, optional($.column_list), k('AS'), optional(seq(maybe('NOT'), k('materialized'))), $.subquery,
      optional($.search_clause)),
    search_clause: ($) => greedy(anyOf('search cycle'), repeat1(choice($._name, $._variable, $._string, anyOf('BY SET USING DEFAULT')))),
    _term: ($, previous) => choice(previous, $.whole_table),
    whole_table: ($) => seq(k('TABLE'), $.object_name),
    select_list: ($) => greedy(anyOf('SELECT PERFORM'), optional(choice(anyOf('ALL DISTINCT'), $.distinct_on)),
      optional($._items)),
    distinct_on: ($) => seq(k('DISTINCT ON'), $.group),
    values: ($) => greedy(anyOf('VALUES VALUE'), list($.row)),
    row: ($, previous) => choice(previous, seq(k('row'), parens($._expressions))),
    _clause: ($, previous) => choice(previous, $._lock, $._fetch),
    into_clause: ($) => greedy(k('INTO'), choice(
      seq(optional(anyOf('strict temp temporary unlogged')), maybe('TABLE'), list($.object_name)),
      seq(anyOf('outfile dumpfile'), repeat1(choice($._name, $._string, anyOf('BY SET')))))),
    _ordering: ($) => greedy($._expression, optional(choice(anyOf('ASC DESC'), seq(k('USING'), $._comparator))), optional(seq(k('nulls'), $._name))),
    limit_clause: ($) => choice(greedy(k('LIMIT'), choice(k('ALL'), $._expressions)), greedy(k('OFFSET'), $._expression, optional($._rows))),
    _lock: ($) => choice(k('lock IN share mode'), greedy(k('FOR'), repeat1(choice($._name, anyOf('UPDATE ,'))))),

    _join: ($, previous) => choice(previous, $.using_clause, seq($.natural, $._join_operator, $._source)),
    _join_operator: (_, previous) => choice(previous, k('STRAIGHT_JOIN')),
    using_clause: ($) => greedy(k('USING'), $.column_list),
    natural: () => k('NATURAL'),
    lateral: () => k('LATERAL'),
    _source: ($, previous) => choice(previous, seq($.lateral, choice($.derived_source, $.function_source))),
    table_source: ($) => greedy($.object_name, optional(seq(k('partition'), $._loose_group)), optional($._correlation), repeat($._table_option)),
    _table_option: ($) => choice(
      greedy(k('TABLESAMPLE'), $._name, $._loose_group, optional(seq(k('repeatable'), $._loose_group))),
      seq(anyOf('USE force ignore'), anyOf('index key'), optional(seq(k('FOR'), choice(k('JOIN'), k('ORDER BY'), k('GROUP BY')))), $._loose_group),
      seq(k('indexed BY'), $._name), k('NOT indexed')),
    function_source: ($) => greedy($.call, optional($.ordinality),
      optional(choice(seq(maybe('AS'), $.alias, optional($.column_definitions)), seq(k('AS'), $.column_definitions)))),
    ordinality: () => k('WITH ordinality'),

    insert: ($) => greedy(optional($.with_clause), anyOf('INSERT REPLACE'), optional($._on_conflict), maybe('INTO'), $.target,
      optional($.column_list), optional($._overriding), choice($._inserted, $.set_clause), repeat(choice($.upsert, $.output_clause, $.into_clause, $.row_alias))),
    _on_conflict: ($) => seq(k('OR'), $._name),
    _overriding: ($) => seq(k('overriding'), choice($._name, $._variable), k('value')),
    row_alias: ($) => greedy(k('AS'), $.alias, optional($.column_list)),
    target: ($) => greedy($.object_name, optional(seq(k('AS'), $.alias))),
    upsert: ($) => choice(
      greedy(k('CONFLICT'), optional(choice(seq($.group, optional($.where_clause)), seq(k('ON constraint'), $._name))),
        k('DO'), choice(k('nothing'), seq(k('UPDATE'), $.set_clause, optional($.where_clause)))),
      seq(k('DUPLICATE key'), alias($._update_list, $.set_clause))),
    _update_list: ($) => greedy(k('UPDATE'), list($.assignment)),
    update: ($) => greedy(optional($.with_clause), k('UPDATE'), optional($._on_conflict), $._sources, $.set_clause, repeat($._change_clause)),
    delete: ($) => greedy(optional($.with_clause), k('DELETE'), choice(
      seq(k('FROM'), list($.table_source), optional(alias($._using_sources, $.from_clause))),
      seq(list(choice($.target, seq(alias($._trigger_table, $.target), k('.*')))), $.from_clause)), repeat($._change_clause)),
    _trigger_table: ($) => $.object_name,
    _change_clause: ($, previous) => choice(previous, $.order_clause, $.limit_clause, $.into_clause),
    assignment: ($) => greedy(choice(seq($.column_name, repeat($._subscript)), $.column_list), optional(seq(k('='), $._expression))),
    output_clause: ($) => greedy(k('RETURNING'), $._items),
    _merge_action: (_, previous) => choice(previous, k('DO nothing')),
    truncate: ($) => seq(k('TRUNCATE'), maybe('TABLE'), list(alias($._trigger_table, $.target)), repeat($._name)),
    create_table: ($) => greedy(k('CREATE TABLE'), $.object_name,
      choice(seq($.column_definitions, optional(seq(maybe('AS'), $.query))), seq(k('AS'), $.query), alias($._plain_query, $.query))),
    _plain_query: ($) => greedy($.select_list, repeat(choice(seq($._set_operator, $._term), $._clause))),

    type: ($) => prec.right(1, seq($._name, repeat(anyOf('precision varying')), optional($._loose_group), repeat(seq(k('['), optional($._number), k(']'))))),
    _operand: ($, previous) => choice(previous, $.typed_literal, $.array),
    typed_literal: ($) => choice(prec(1, seq($._name, $._string)),
      prec.right(PREC.not, seq(k('INTERVAL'), $._expression, repeat(anyOf(`
        microsecond second minute hour day week month quarter year to second_microsecond minute_microsecond minute_second
        hour_microsecond hour_second hour_minute day_microsecond day_second day_minute day_hour year_month`))))),
    array: ($) => seq(maybe('ARRAY'), k('['), optional($._expressions), k(']')),
    _subscript: ($) => seq(k('['), repeat(choice($._bound, k(':'))), k(']')),
    _bound: ($) => greedy($._expression),
    _expression: ($, previous) => choice(previous, $.cast),
    cast: ($) => prec.left(PREC.postfix, seq($._expression, k('::'), $.type)),
    operation: ($, previous) => choice(previous,
      prec.left(PREC.postfix, seq($._expression, choice($._subscript, anyOf('ISNULL NOTNULL .*')))),
      prec.left(PREC.compare, seq($._expression, k('NOT NULL'))),
      prec.left(PREC.compare, seq($._expression, k('against'), parens($._operand, repeat($._loose))))),
    _argument: ($, previous) => choice(previous, seq($._name, k('=>'), $._expression)),
    _argument_clause: ($, previous) => choice(previous, greedy(anyOf('separator placing value'), $._expression),
      seq(anyOf('integer int array'), optional($._loose_group)), seq(k('character SET'), $._name), seq(k('charset'), $._name),
      seq(k('RETURNING'), $.type), seq(anyOf('NULL absent error'), k('ON'), choice(k('NULL'), $._name)), $.limit_clause),
    _call_suffix: ($, previous) => choice(previous, seq(k('FILTER'), parens($.where_clause))),
    _loose: ($, previous) => choice(previous, anyOf(':: [ ] ARRAY INTERVAL CONFLICT')),

    _name: () => _name,
  },
});
