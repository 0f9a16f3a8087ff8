#include "bridge.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

typedef struct TSQueryCursor TSQueryCursor;
typedef struct { uint32_t context[4]; const void *id; const TSTree *tree; } TSNode;
typedef struct { const void *tree; const void *id; uint32_t context[3]; } TSTreeCursor;
typedef struct { TSNode node; uint32_t index; } TSQueryCapture;
typedef struct { uint32_t id; uint16_t pattern_index, capture_count; const TSQueryCapture *captures; } TSQueryMatch;

TSTree *ts_parser_parse_string(TSParser *, const TSTree *, const char *, uint32_t);
void ts_parser_set_timeout_micros(TSParser *, uint64_t);
void ts_parser_reset(TSParser *);
TSNode ts_tree_root_node(const TSTree *);
uint32_t ts_node_start_byte(TSNode);
uint32_t ts_node_end_byte(TSNode);
uint32_t ts_node_descendant_count(TSNode);
uint16_t ts_node_symbol(TSNode);
bool ts_node_is_named(TSNode);
bool ts_node_is_missing(TSNode);
bool ts_node_is_extra(TSNode);
bool ts_node_has_error(TSNode);
TSTreeCursor ts_tree_cursor_new(TSNode);
void ts_tree_cursor_delete(TSTreeCursor *);
TSNode ts_tree_cursor_current_node(const TSTreeCursor *);
uint16_t ts_tree_cursor_current_field_id(const TSTreeCursor *);
bool ts_tree_cursor_goto_first_child(TSTreeCursor *);
bool ts_tree_cursor_goto_next_sibling(TSTreeCursor *);
bool ts_tree_cursor_goto_parent(TSTreeCursor *);
TSQueryCursor *ts_query_cursor_new(void);
void ts_query_cursor_delete(TSQueryCursor *);
void ts_query_cursor_set_match_limit(TSQueryCursor *, uint32_t);
bool ts_query_cursor_did_exceed_match_limit(const TSQueryCursor *);
void ts_query_cursor_exec(TSQueryCursor *, const TSQuery *, TSNode);
bool ts_query_cursor_next_match(TSQueryCursor *, TSQueryMatch *);

ErkbParse erkb_parse(TSParser *parser, const char *text, uint32_t length, uint64_t timeout_micros) {
  ts_parser_set_timeout_micros(parser, timeout_micros);
  TSTree *tree = ts_parser_parse_string(parser, NULL, text, length);
  if (!tree) ts_parser_reset(parser); // or the next parse would resume this one
  return (ErkbParse){tree, tree && ts_node_has_error(ts_tree_root_node(tree))};
}

// glibc keeps freed pages for its own reuse, while what grows next is Go's heap.
void erkb_trim(void) {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

uint32_t erkb_node_count(const TSTree *tree) { return ts_node_descendant_count(ts_tree_root_node(tree)); }

uint32_t erkb_flatten(const TSTree *tree, ErkbNode *nodes, uint32_t capacity) {
  TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(tree));
  uint32_t count = 0, parent = 0;
  for (bool more = true; more;) {
    if (count == capacity) { count++; break; } // tells the caller to come back with more room
    TSNode node = ts_tree_cursor_current_node(&cursor);
    uint8_t flags = ts_node_is_named(node) * ERKB_NAMED | ts_node_is_missing(node) * ERKB_MISSING |
                    ts_node_has_error(node) * ERKB_HAS_ERROR | ts_node_is_extra(node) * ERKB_EXTRA;
    nodes[count] = (ErkbNode){ts_node_start_byte(node), ts_node_end_byte(node), parent, count + 1,
                              ts_node_symbol(node), ts_tree_cursor_current_field_id(&cursor), flags};
    count++;
    if (ts_tree_cursor_goto_first_child(&cursor)) {
      parent = count - 1;
      continue;
    }
    while (!ts_tree_cursor_goto_next_sibling(&cursor) && (more = ts_tree_cursor_goto_parent(&cursor))) {
      nodes[parent].after = count;
      parent = nodes[parent].parent;
    }
  }
  ts_tree_cursor_delete(&cursor);
  return count;
}

ErkbCaptures erkb_captures(const TSTree *tree, const TSQuery *query, uint32_t match_limit) {
  ErkbCaptures found = {0};
  uint32_t capacity = 0;
  TSQueryCursor *cursor = ts_query_cursor_new();
  ts_query_cursor_set_match_limit(cursor, match_limit);
  ts_query_cursor_exec(cursor, query, ts_tree_root_node(tree));
  for (TSQueryMatch match; ts_query_cursor_next_match(cursor, &match);) {
    if (found.count + match.capture_count > capacity) {
      capacity = 2 * capacity + match.capture_count + 256;
      found.items = realloc(found.items, capacity * sizeof *found.items);
      if (!found.items) abort();
    }
    for (uint16_t i = 0; i < match.capture_count; i++) {
      TSNode node = match.captures[i].node;
      found.items[found.count++] = (ErkbCapture){ts_node_start_byte(node), ts_node_end_byte(node),
                                                 match.captures[i].index, ts_node_symbol(node), match.pattern_index, i == 0};
    }
  }
  found.overflowed = ts_query_cursor_did_exceed_match_limit(cursor);
  ts_query_cursor_delete(cursor);
  return found;
}
