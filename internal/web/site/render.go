package site

import (
	"bytes"
	"embed"
	"html/template"
	"io/fs"
	"net/http"
)

//go:embed assets templates
var files embed.FS

var (
	layout    = template.Must(template.New("layout").Funcs(functions).ParseFS(files, "templates/layout.html", "templates/parts.html"))
	sitePages = Pages(files, "failure")
)

// Pages parses the named files of a templates folder, each within the layout.
// A page defines "title" and "main".
func Pages(folder fs.FS, names ...string) map[string]*template.Template {
	pages := map[string]*template.Template{}
	for _, name := range names {
		pages[name] = template.Must(template.Must(layout.Clone()).ParseFS(folder, "templates/"+name+".html"))
	}
	return pages
}

// View is what a template is given.
type View struct {
	*Visit
	Data any
}

// With passes a part of the data to another template.
func (v View) With(data any) View { return View{v.Visit, data} }

// Render writes a page.
func (v *Visit) Render(page *template.Template, data any) error {
	return v.RenderStatus(http.StatusOK, page, data)
}

// RenderStatus writes a page whole or not at all.
func (v *Visit) RenderStatus(status int, page *template.Template, data any) error {
	var out bytes.Buffer
	if err := page.ExecuteTemplate(&out, "layout.html", View{v, data}); err != nil {
		v.Warn("rendering the page failed", err)
		return &PageError{http.StatusInternalServerError, "This page could not be shown", "The cause is in the service's log."}
	}
	v.w.Header().Set("Content-Type", "text/html; charset=utf-8")
	v.w.WriteHeader(status)
	_, _ = v.w.Write(v.site.address.addPathToLinks(out.Bytes())) // the client has gone
	return nil
}
