// Any text as a flat list of names. The inventory's detectors are queries over it, so that one list serves
// C# and Visual Basic.
module.exports = grammar({
  name: 'names',
  extras: _ => [/[^A-Za-z0-9_\u0080-\uffff]/],
  rules: {
    text: $ => repeat($.name),
    name: _ => /[A-Za-z0-9_\u0080-\uffff]+/,
  },
});
