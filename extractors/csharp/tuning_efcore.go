package csharp

// efcoreCaptures are those of queries/csharp/efcore.scm.
var efcoreCaptures = []string{}

// efcoreWords are the words whose files Index.Mentioning lists. Each costs one pass over all the C#.
var efcoreWords = []string{}
