package activerecord

import (
	"cmp"
	"slices"
	"strings"

	"erkb/extractors/catalog"
	"erkb/extractors/orm"
	"erkb/extractors/orm/eval"
	"erkb/model"
)

// revert undoes the migrations that a call names and the statements of its block, the last first.
func (c *connection) revert(call *eval.Value) {
	if c.reverts > maxDepth {
		c.Warn(model.ReadLimit, call.Location(), "more than %d reverts lie inside each other", maxDepth)
		return
	}
	outer := c.undo
	c.reverts, c.undo = c.reverts+1, nil
	for _, named := range call.Items {
		if class := c.migrations[named.Name()]; class != nil {
			c.run(class)
		} else {
			c.Unresolved(call.Location(), "the migration that this reverts")
		}
	}
	if block := call.Block(); block.Is(eval.Function) {
		c.Machine.Invoke(block)
	}
	steps := c.undo
	c.reverts, c.undo = c.reverts-1, outer
	for _, step := range slices.Backward(steps) {
		c.perform(step)
	}
}

// isReverting is false again inside a second revert.
func (c *connection) isReverting() bool { return c.reverts%2 == 1 }

// perform takes a step now or, inside a revert, when that ends.
func (c *connection) perform(step func()) {
	if c.reverts == 0 {
		step()
	} else {
		c.undo = append(c.undo, step)
	}
}

// inDirection keeps the up or the down block of reversible, whichever applies, for the end of a revert.
func (c *connection) inDirection(call *eval.Value) {
	if block := call.Block(); block.Is(eval.Function) && call.Named("down") == c.isReverting() {
		c.perform(func() { c.Machine.Invoke(block) })
	}
}

// record keeps a statement inside a revert for its end.
func (c *connection) record(name string, table catalog.Name, call *eval.Value) {
	if c.isReverting() {
		written := name
		if name, table, call = inverse(name, table, call); name == "" {
			c.Warn(model.ReadUnsupported, call.Location(), "%s cannot be reverted as it is written, so it is left out", written)
			return
		}
	}
	c.perform(func() { c.change(name, table, call) })
}

// inverse gives the statement that undoes another, or no name.
func inverse(name string, table catalog.Name, call *eval.Value) (string, catalog.Name, *eval.Value) {
	verb, object, _ := strings.Cut(name, "_")
	changed := withArguments(call, call.Items...)
	switch {
	case name == "remove_columns":
		return "add_columns", table, call
	case name == "remove_column" && call.Arg(1) == nil, name == "drop_table" && call.Block() == nil && len(call.All()) == 0:
	case name == "remove_index" || name == "remove_foreign_key":
		return "add_" + object, table, withArguments(call, cmp.Or(call.Arg(0, "column", "to_table"), eval.Nothing()))
	case verb == "create", verb == "drop", verb == "add", verb == "remove":
		return map[string]string{"create": "drop_", "drop": "create_", "add": "remove_", "remove": "add_"}[verb] + object, table, call
	case name == "rename_table" || name == "rename_enum":
		changed.Entries.Delete("to")
		return name, orm.TableName(call.Arg(0, "to").Str()), withArguments(changed, eval.Text(table.String()))
	case verb == "rename" && len(call.Items) == 2:
		return name, table, withArguments(call, call.Items[1], call.Items[0])
	case name == "change_column_null" && len(call.Items) >= 2:
		return name, table, withArguments(call, call.Items[0], eval.Truth(!call.Items[1].IsTrue()))
	case call.Get("from") != nil && call.Get("to") != nil:
		changed.Entries.Set("from", call.Get("to"))
		changed.Entries.Set("to", call.Get("from"))
		return name, table, changed
	}
	return "", table, call
}

// withArguments copies a call with other positional arguments.
func withArguments(call *eval.Value, arguments ...*eval.Value) *eval.Value {
	changed := eval.Merge(call)
	changed.Items, changed.Members = arguments, call.Members
	return changed
}
