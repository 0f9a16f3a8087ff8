package assets

import (
	"cmp"
	"path"
	"strings"

	"erkb/extractors/inventory/evidence"
	"erkb/extractors/inventory/sniff"
	"erkb/extractors/inventory/survey"
	"erkb/extractors/repo"
	"erkb/extractors/sqlscript"
	"erkb/extractors/xmltree"
	"erkb/model"
	"erkb/model/inventory"
)

// readConfiguration reads Web.config and its like. Other tools and sites give the same ending to files that are
// not XML; such a file is an error only if it could hold a connection string.
func readConfiguration(text *repo.Text) (result Result) {
	root, diagnostics := xmltree.Parse(text)
	if repo.Ext(text.Path) != ".config" || root.Is("configuration") || isDotNetConfiguration(text.Path) || sqlscript.ContainsFold(text.Content, "connection") {
		result.Diagnostics = diagnostics
	}
	result.configure(root, "")
	return result
}

func isDotNetConfiguration(file string) bool {
	name := strings.ToLower(path.Base(file))
	return strings.HasPrefix(name, "web.") || strings.HasPrefix(name, "app.") || strings.HasPrefix(name, "packages.") || strings.HasSuffix(name, ".exe.config")
}

// configure looks at every element, since any section of any library may hold a connection string or SQL.
func (r *Result) configure(e *xmltree.Element, outerName string) {
	if e == nil {
		return
	}
	name := cmp.Or(e.Attr("name"), e.Attr("key"), outerName)
	if provider, isProvider := providerOf(e); isProvider {
		r.add(evidence.ConnectionString(name, provider, e.Location)).Symbol = evidence.Label(e.Name)
	} else if hasConnectionString(e, name) {
		r.add(evidence.ConnectionString(name, cmp.Or(e.Attr("providerName"), e.Attr("provider"), e.Attr("dbProvider")), e.Location))
		return
	}
	for _, attribute := range e.Attributes {
		r.loose(attribute.Value, name, e.Location)
	}
	r.loose(e.Text, name, e.Location)
	for _, child := range e.Children {
		if child.Is("add") && e.Is("connectionStrings") {
			r.add(evidence.ConnectionString(child.Attr("name"), child.Attr("providerName"), child.Location))
		} else if child.Is("add") && e.Is("DbProviderFactories") {
			r.add(evidence.ConnectionString(child.Attr("name"), child.Attr("invariant"), child.Location)).Symbol = "DbProviderFactories"
		} else {
			r.configure(child, name)
		}
	}
}

// providerOf recognises the settings that choose a provider, and an encrypted or external section of connection strings.
func providerOf(e *xmltree.Element) (provider string, isProvider bool) {
	switch {
	case e.Is("provider") && e.Attr("invariantName") != "":
		return e.Attr("invariantName"), true
	case e.Is("defaultConnectionFactory"):
		return e.Attr("type"), true
	case e.Is("property") && model.ContainsName([]string{"dialect", "connection.driver_class"}, e.Attr("name")):
		return e.Text, true
	case e.Is("connectionStrings"):
		return "", e.Attr("configSource") != "" || e.Attr("configProtectionProvider") != ""
	}
	return "", false
}

func hasConnectionString(e *xmltree.Element, name string) bool {
	value := strings.TrimSpace(cmp.Or(e.Attr("value"), e.Text))
	for _, attribute := range e.Attributes {
		if attribute.Value != "" && sniff.IsConnectionKey(attribute.Name.Local) || sniff.IsConnectionString(attribute.Value) && !sniff.IsStatement(attribute.Value) {
			return true
		}
	}
	return value != "" && (sniff.IsConnectionKey(e.Name) || sniff.IsConnectionKey(name) || sniff.IsConnectionString(value) && !sniff.IsStatement(value))
}

// loose reports a value that looks like SQL.
func (r *Result) loose(value, name string, at model.Location) *evidence.Finding {
	if !sniff.IsStatement(value) {
		return nil
	}
	finding := r.add(evidence.Statement(value, at))
	finding.Name, finding.Confidence = evidence.Label(name), model.Medium
	return finding
}

func readResources(text *repo.Text) (result Result) {
	var root *xmltree.Element
	root, result.Diagnostics = xmltree.Parse(text)
	class, _, _ := strings.Cut(path.Base(text.Path), ".")
	for data := range root.Find("data") {
		value, name := data.Child("value"), data.Attr("name")
		if value == nil || data.Attr("mimetype") != "" {
			continue
		}
		if finding := result.loose(value.Text, name, value.Location); finding != nil {
			finding.IsDefinition = true
			result.Leads = append(result.Leads, &survey.Lead{Kind: survey.SQLText, Name: name, Owner: class, Value: value.Text})
		} else if sniff.IsConnectionString(value.Text) {
			result.add(evidence.ConnectionString(name, "", value.Location))
		}
	}
	return result
}

// command reports a text that is known to reach a database.
func (r *Result) command(text string, isProcedure bool, parameters []inventory.Parameter, at model.Location) *evidence.Finding {
	if isProcedure && !sniff.IsStatement(text) || sniff.IsName(text) {
		return r.add(evidence.Call(text, parameters, at))
	}
	finding := r.add(evidence.Statement(text, at))
	finding.SQL.IsSent, finding.SQL.IsExact = true, true
	return finding
}

// parameter reads a name with or without its "@", and one of ADO.NET's or a mapping's words for a direction.
func parameter(name, direction string) inventory.Parameter {
	p := inventory.Parameter{Name: "@" + strings.TrimPrefix(evidence.Label(name), "@"), Direction: "Input"}
	switch strings.ToLower(direction) {
	case "output", "out":
		p.Direction = "Output"
	case "inputoutput", "inout":
		p.Direction = "InputOutput"
	case "returnvalue":
		p.Direction = "ReturnValue"
	}
	return p
}
