package console

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/threadrev/threadrev/engine/internal/console/internal/local"
	"github.com/threadrev/threadrev/engine/internal/evidence"
)

//go:embed web/templates web/static
var web embed.FS

// templates holds a template for each page, by its file's name.
type templates map[string]*template.Template

func parseTemplates() (templates, error) {
	shared, err := template.New("").Funcs(formats).ParseFS(web, "web/templates/parts/*.html")
	if err != nil {
		return nil, err
	}
	files, err := fs.Glob(web, "web/templates/*.html")
	parsed := templates{}
	for _, file := range files {
		var t *template.Template
		if t, err = shared.Clone(); err == nil {
			parsed[strings.TrimSuffix(path.Base(file), ".html")], err = t.ParseFS(web, file)
		}
		if err != nil {
			return nil, err
		}
	}
	return parsed, err
}

func assets() http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := "web" + r.URL.Path
		data, err := web.ReadFile(name)
		if err != nil {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Cache-Control", "private, no-cache")
		w.Header().Set("ETag", `"`+evidence.Digest(data)[:16]+`"`)
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
	})
}

// sections are the entries in the navigation.
var sections = []option{
	{"/", "Overview"}, {"/design", "Design"}, {"/findings", "Findings"}, {"/documents", "Documents"}, {"/graph", "Evidence graph"},
	{"/runs", "Checker runs"}, {"/policies", "Policies"}, {"/analytics", "Analytics"}, {"/try", "Try it"},
}

// A frame is what every page has around its own data.
type frame struct {
	Title string
	// Section is the path of the entry in the navigation that the page is under.
	Section string
	Pulse   string
	Private bool
	Page    any
}

func (v *visit) render(name, section, title string, page any) error {
	return v.renderAs(http.StatusOK, name, section, title, page)
}

func (v *visit) renderAs(status int, name, section, title string, page any) error {
	var html bytes.Buffer
	if err := v.templates[name].ExecuteTemplate(&html, name+".html", frame{title, section, v.pulse, v.Private, page}); err != nil {
		return err
	}
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.w.WriteHeader(status)
	_, _ = html.WriteTo(v.w) // fails only if the client has gone
	return nil
}

func (v *visit) redirect(to string) error {
	http.Redirect(v.w, v.r, to, http.StatusSeeOther)
	return nil
}

// A problem is an error that is the visitor's to read.
type problem struct {
	status int
	text   string
}

func (p problem) Error() string { return p.text }

func notFound(what string) error {
	return problem{http.StatusNotFound, "There is no such " + what + "."}
}

func badRequest(format string, args ...any) error {
	return problem{http.StatusBadRequest, fmt.Sprintf(format, args...)}
}

func (v *visit) fail(err error) {
	p := problem{http.StatusInternalServerError, "Something went wrong in the server. Its log has the cause."}
	if errors.Is(err, local.ErrNoConversation) {
		err = notFound("conversation")
	}
	if !errors.As(err, &p) && v.ctx.Err() == nil {
		v.Log.Error("a console request failed", "path", v.r.URL.Path, "error", err)
	}
	if strings.HasPrefix(v.r.URL.Path, "/api/") {
		writeJSON(v.w, p.status, failure{p.text})
	} else if err := v.renderAs(p.status, "problem", "", http.StatusText(p.status), p.text); err != nil {
		http.Error(v.w, p.text, p.status)
	}
}
