package clr

// Keyword is C#'s keyword for a type of the System namespace, or the name itself where there is none.
func Keyword(name string) string {
	for _, pair := range keywords {
		if pair[0] == name {
			return pair[1]
		}
	}
	return name
}

// SystemName is the reverse of Keyword.
func SystemName(keyword string) string {
	for _, pair := range keywords {
		if pair[1] == keyword {
			return pair[0]
		}
	}
	return keyword
}

var keywords = [...][2]string{
	{"String", "string"}, {"Int32", "int"}, {"Int64", "long"}, {"Int16", "short"}, {"Boolean", "bool"},
	{"Byte", "byte"}, {"SByte", "sbyte"}, {"UInt16", "ushort"}, {"UInt32", "uint"}, {"UInt64", "ulong"},
	{"Decimal", "decimal"}, {"Double", "double"}, {"Single", "float"}, {"Char", "char"}, {"Object", "object"},
}

// IsInteger reports whether the name is that of an integer type.
func IsInteger(name string) bool {
	switch name {
	case "int", "long", "short", "byte", "sbyte", "ushort", "uint", "ulong":
		return true
	}
	return false
}

// IsReal reports whether the name is that of a number type with a fraction.
func IsReal(name string) bool { return name == "decimal" || name == "double" || name == "float" }

func isLibraryStruct(name string) bool {
	switch name {
	case "bool", "char", "Guid", "DateTime", "DateTimeOffset", "DateOnly", "TimeOnly", "TimeSpan", "BigInteger",
		"JsonElement", "Instant", "LocalDate", "LocalTime", "LocalDateTime", "ZonedDateTime", "OffsetDateTime",
		"Duration", "Ulid", "Color", "NpgsqlRange", "NpgsqlPoint":
		return true
	}
	return IsInteger(name) || IsReal(name) || IsLibraryEnum(name)
}

// IsLibraryEnum reports whether the name is that of an int enum of .NET's that entities often use.
func IsLibraryEnum(name string) bool {
	switch name {
	case "DayOfWeek", "HttpStatusCode", "LogLevel", "DateTimeKind", "TypeCode", "Architecture", "DriveType",
		"ConsoleColor", "TaskStatus", "EntityState", "ListSortDirection", "DbType", "SqlDbType", "PlatformID",
		"StoreLocation", "StoreName", "X509FindType", "FileAttributes", "FileAccess", "MailPriority", "IPStatus", "AddressFamily",
		"TraceLevel", "SslProtocols", "MidpointRounding", "IsolationLevel":
		return true
	}
	return false
}

func isLibraryCollection(name string) bool {
	switch name {
	case ArrayName, "IEnumerable", "ICollection", "IList", "List", "ISet", "HashSet", "SortedSet", "Collection",
		"ObservableCollection", "ObservableHashSet", "IReadOnlyCollection", "IReadOnlyList", "IReadOnlySet",
		"ReadOnlyCollection", "ReadOnlyObservableCollection", "BindingList", "LinkedList", "IQueryable",
		"ImmutableList", "IImmutableList", "ImmutableArray", "ImmutableHashSet", "ObservableCollectionListSource",
		"Queue", "Stack", "ConcurrentBag":
		return true
	}
	return false
}

// IsScalar reports whether EF stores the type in one column with no help.
func (t *Type) IsScalar() bool {
	t = t.Unwrapped()
	if t.Kind != External {
		return t.Kind == Enum
	}
	switch t.Name {
	case "string", "Uri", "IPAddress", "PhysicalAddress", "HierarchyId", "JsonDocument", "BitArray", "Period",
		"NpgsqlTsVector", "Vector", "SqlVector", "DbGeography", "DbGeometry":
		return true
	case ArrayName:
		return t.Args[0].Name == "byte"
	}
	return isLibraryStruct(t.Name) || IsSpatial(t.Name)
}

// IsSpatial reports whether the name is that of one of NetTopologySuite's shapes.
func IsSpatial(name string) bool {
	switch name {
	case "Geometry", "Point", "LineString", "Polygon", "MultiPoint", "MultiLineString", "MultiPolygon", "GeometryCollection":
		return true
	}
	return false
}

// LooksLikeInterface goes by .NET's naming rule where the type's declaration cannot be seen.
func (t *Type) LooksLikeInterface() bool {
	if t.Kind != External {
		return t.Kind == Interface
	}
	isUpper := func(i int) bool { return t.Name[i] >= 'A' && t.Name[i] <= 'Z' }
	return len(t.Name) > 2 && t.Name[0] == 'I' && isUpper(1) && t.Name != "IPAddress"
}
