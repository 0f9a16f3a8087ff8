// The tree-sitter runtime is compiled and linked by github.com/smacker/go-tree-sitter, whose headers
// cannot be included from here. These are the declarations that erkb needs from it.
#pragma once
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

typedef struct TSLanguage TSLanguage;
typedef struct TSParser TSParser;
typedef struct TSTree TSTree;
typedef struct TSQuery TSQuery;
typedef struct { int type; uint32_t value_id; } TSQueryPredicateStep;

TSParser *ts_parser_new(void);
void ts_parser_delete(TSParser *);
bool ts_parser_set_language(TSParser *, const TSLanguage *);
void ts_tree_delete(TSTree *);
TSQuery *ts_query_new(const TSLanguage *, const char *, uint32_t, uint32_t *error_offset, int *error_type);
void ts_query_delete(TSQuery *);
uint32_t ts_query_pattern_count(const TSQuery *);
uint32_t ts_query_capture_count(const TSQuery *);
uint32_t ts_query_start_byte_for_pattern(const TSQuery *, uint32_t);
const TSQueryPredicateStep *ts_query_predicates_for_pattern(const TSQuery *, uint32_t, uint32_t *count);
const char *ts_query_capture_name_for_id(const TSQuery *, uint32_t, uint32_t *length);
const char *ts_query_string_value_for_id(const TSQuery *, uint32_t, uint32_t *length);
uint32_t ts_language_field_count(const TSLanguage *);

// Each call from Go into C costs as much as visiting several nodes, so whole results cross at once.

enum { ERKB_NAMED = 1, ERKB_MISSING = 2, ERKB_HAS_ERROR = 4, ERKB_EXTRA = 8 };

// Nodes are in document order; after is the index that follows the node's last descendant.
typedef struct { uint32_t start, end, parent, after; uint16_t symbol; uint8_t field, flags; } ErkbNode;
typedef struct { uint32_t start, end; uint16_t id, symbol, pattern, opens_match; } ErkbCapture;
typedef struct { TSTree *tree; bool has_error; } ErkbParse;
typedef struct { ErkbCapture *items; uint32_t count; bool overflowed; } ErkbCaptures;

ErkbParse erkb_parse(TSParser *, const char *text, uint32_t length, uint64_t timeout_micros);
void erkb_trim(void);
uint32_t erkb_node_count(const TSTree *);
uint32_t erkb_flatten(const TSTree *, ErkbNode *nodes, uint32_t capacity);
ErkbCaptures erkb_captures(const TSTree *, const TSQuery *, uint32_t match_limit);
