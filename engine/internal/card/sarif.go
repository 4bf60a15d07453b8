package card

import (
	"cmp"
	"net/url"
	"path/filepath"
	"strings"
)

var sarifRules = []struct {
	level            Level
	severity, reason string
}{
	{Error, "error", "A printed result does not follow from its inputs, a limit is broken, or a check fails."},
	{Conflict, "error", "Sources disagree on an input."},
	{Unchecked, "warning", "Something could not be checked."},
	{Note, "note", "A result is loosely rounded or has the wrong unit."},
}

// SARIF returns the card's remarks as a SARIF 2.1.0 log, ready to marshal. A
// document's name is taken for its path.
func SARIF(c Card) any {
	type object = map[string]any
	rules, results := []object{}, []object{}
	for i, rule := range sarifRules {
		rules = append(rules, object{"id": rule.level, "shortDescription": object{"text": rule.reason}})
		for _, remark := range c.Remarks {
			if remark.Level != rule.level {
				continue
			}
			for _, at := range append([]Place{{Document: c.locate(remark), Line: remark.Line}}, remark.Also...) {
				result := object{"ruleId": rule.level, "ruleIndex": i, "level": rule.severity, "message": object{"text": sarifEscaper.Replace(cmp.Or(at.Text, remark.Text))}}
				if at.Document != "" {
					// Code hosts show no result that lacks a line, as one in a Word file does.
					result["locations"] = []object{{"physicalLocation": object{
						"artifactLocation": object{"uri": fileURI(at.Document)},
						"region":           object{"startLine": max(1, at.Line)},
					}}}
				}
				results = append(results, result)
			}
		}
	}
	return object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs":    []object{{"tool": object{"driver": object{"name": "threadrev", "rules": rules}}, "results": results}},
	}
}

// Brackets make links in a SARIF message, and braces placeholders.
var sarifEscaper = strings.NewReplacer("[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

// locate puts a remark about no place in particular on the first document.
func (c Card) locate(remark Remark) string {
	if remark.Document == "" && len(c.Sources) > 0 && c.Sources[0].Kind == "document" {
		return c.Sources[0].ID
	}
	return remark.Document
}

func fileURI(name string) string {
	uri := url.URL{Path: filepath.ToSlash(name)}
	if filepath.IsAbs(name) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	return uri.String()
}
