package document_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/threadrev/threadrev/engine/internal/document"
	"github.com/threadrev/threadrev/fixtures/office"
)

const tracking = `<w:trackRevisions/>`

func protection(kind string) office.XML {
	return office.XML(`<w:documentProtection w:edit="` + kind + `" w:enforcement="1"/>`)
}

func withSettings(settings office.XML, body ...office.XML) office.Word {
	return office.Word{Body: body, Parts: []office.Part{{Name: "settings.xml", Kind: "settings", Root: "w:settings", Content: settings}}}
}

// terse drops what every expectation would repeat.
var terse = strings.NewReplacer(` xml:space="preserve"`, "", "<w:rPr></w:rPr>", "", "w:", "", `"`, "").Replace

func TestWordEditIsTrackedWhereTrackingIsOn(t *testing.T) {
	const (
		deleted  = "<del id=1 author=Rev><r><delText>6.91</delText></r></del>"
		inserted = "<ins id=2 author=Rev><r><t>6.49</t></r></ins>"
	)
	theirs := func(content ...office.XML) office.XML {
		return `<w:ins w:id="9" w:author="A">` + office.XML(strings.TrimPrefix(string(tag("w:ins", content...)), "<w:ins>"))
	}
	for name, c := range map[string]struct {
		content office.XML
		want    string
	}{
		"whole run":  {office.Run("6.91"), deleted + inserted},
		"part of it": {office.Run("a < 6.91 s"), "<r><t>a &lt; </t></r>" + deleted + inserted + "<r><t> s</t></r>"},
		"among tabs": {tag("w:r", "<w:tab/><w:t>6.91</w:t><w:br/>"), "<r><tab/></r>" + deleted + inserted + "<r><br/></r>"},
		"split runs": {office.Run("6.") + office.Run("91", office.Bold) + `<w:bookmarkEnd w:id="2"/>`,
			"<del id=4 author=Rev><r><delText>6.</delText></r></del><del id=1 author=Rev><r><rPr><b/></rPr><delText>91</delText></r></del>" +
				"<ins id=3 author=Rev><r><rPr><b/></rPr><t>6.49</t></r></ins><bookmarkEnd id=2/>"},
		"changed format": {office.Run("=6.91", `<w:rPrChange w:id="1"><w:rPr/></w:rPrChange>`),
			"<r><rPr><rPrChange id=1><rPr/></rPrChange></rPr><t>=</t></r>" +
				"<del id=3 author=Rev><r><rPr><rPrChange id=2><rPr/></rPrChange></rPr><delText>6.91</delText></r></del><ins id=4 author=Rev><r><t>6.49</t></r></ins>"},
		"their insertion": {theirs(office.Run("6.91")), "<ins id=9 author=A>" + deleted + "</ins>" + inserted},
		"within theirs":   {theirs(office.Run("6.91 s")), "<ins id=9 author=A>" + deleted + "</ins>" + inserted + "<ins id=3 author=A><r><t> s</t></r></ins>"},
		"equation": {office.Equation(office.Math("=6.91")),
			"<m:oMath><m:r><m:t>=</m:t></m:r><m:r><del id=1 author=Rev><m:t>6.91</m:t></del></m:r><m:r><ins id=2 author=Rev><m:t>6.49</m:t></ins></m:r></m:oMath>"},
		"their equation": {office.Equation(tag("m:r", theirs("<m:t>6.91</m:t>"))),
			"<m:oMath><m:r><ins id=1 author=A><del id=2 author=Rev><m:t>6.91</m:t></del></ins></m:r><m:r><ins id=3 author=Rev><m:t>6.49</m:t></ins></m:r></m:oMath>"},
	} {
		t.Run(name, func(t *testing.T) {
			for _, settings := range []office.XML{tracking, protection("trackedChanges")} {
				edited := parts(t, replace(t, "a.docx", withSettings(settings, tag("w:p", c.content)).Bytes(), "6.91", "6.49"))
				if got := terse(regexp.MustCompile(`<w:p>(.*)</w:p>`).FindStringSubmatch(edited["word/document.xml"])[1]); got != c.want {
					t.Errorf("got\n%s\nwant\n%s", got, c.want)
				}
			}
		})
	}
}

func TestWordEditOfAStrictFileChangesNothingElse(t *testing.T) {
	strict := func(footer office.XML) []byte {
		word := withSettings(`<w:trackRevisions w:val="true"/>`, office.Paragraph("body"))
		word.Section, word.Parts = reference("header", "default", 1), append(word.Parts, header("header1", footer))
		files := parts(t, word.Bytes())
		for name, xml := range files {
			files[name] = strings.NewReplacer("schemas.openxmlformats.org/wordprocessingml/2006", "purl.oclc.org/ooxml/wordprocessingml",
				"schemas.openxmlformats.org/officeDocument/2006", "purl.oclc.org/ooxml/officeDocument").Replace(xml)
		}
		return office.Zip(files)
	}
	got := replace(t, "a.docx", strict("<w:p><w:r><w:t>6.91</w:t></w:r></w:p>"), "6.91", "7")
	want := strict(`<w:p><w:del w:id="1" w:author="Rev"><w:r><w:delText xml:space="preserve">6.91</w:delText></w:r></w:del>` +
		`<w:ins w:id="2" w:author="Rev"><w:r><w:t xml:space="preserve">7</w:t></w:r></w:ins></w:p>`)
	if diff := cmp.Diff(parts(t, want), parts(t, got)); diff != "" {
		t.Errorf("parts (-want +got):\n%s", diff)
	}
}

func TestWordEditLeavesLockedTextAlone(t *testing.T) {
	figure := office.Paragraph("6.91")
	control := func(properties, content office.XML) office.XML {
		return tag("w:sdt", tag("w:sdtPr", properties), tag("w:sdtContent", content))
	}
	const start, end = `<w:permStart w:id="1" w:edGrp="everyone"/>`, `<w:permEnd w:id="1"/>`
	free := tag("w:p", tag("w:pPr", `<w:sectPr><w:formProt w:val="0"/></w:sectPr>`))
	for name, c := range map[string]struct {
		settings, body office.XML
		says           string // nothing, if it can be edited
	}{
		"locked control":          {"", control(`<w:lock w:val="sdtContentLocked"/>`, control("", figure)), "locked content control"},
		"control that only stays": {"", control(`<w:lock w:val="sdtLocked"/>`, figure), ""},
		"group":                   {"", control("<w:group/>", figure), "locked content control"},
		"control in a group":      {"", control("<w:group/>", control("", figure)), ""},
		"read-only":               {protection("readOnly"), figure, "protected"},
		"not enforced":            {`<w:documentProtection w:edit="readOnly" w:enforcement="0"/>`, figure, ""},
		"in a permitted range":    {protection("comments"), start + figure + end, ""},
		"after it":                {protection("comments"), start + end + figure, "protected"},
		"partly in it":            {protection("readOnly"), p(start, office.Run("6."), end, office.Run("91")), "protected"},
		"in someone's range":      {protection("readOnly"), `<w:permStart w:id="1" w:ed="ana"/>` + figure + end, "protected"},
		"form":                    {protection("forms"), free + figure, "protected"},
		"free section of a form":  {protection("forms"), figure + free, ""},
		"control in a form":       {protection("forms"), control("", figure), ""},
		"password to modify":      {`<w:writeProtection w:hashValue="AA=="/>`, figure, "protected"},
	} {
		t.Run(name, func(t *testing.T) {
			data := withSettings(c.settings, c.body).Bytes()
			_, err := document.Replace(t.Context(), "a.docx", data, document.DefaultLimits, document.Edit{At: find(t, read(t, "a.docx", data), "6.91"), With: "6.49"})
			if (err == nil) != (c.says == "") || err != nil && !strings.Contains(err.Error(), c.says) {
				t.Errorf("got %v, want %q", err, c.says)
			}
		})
	}
}
