package api

import (
	"github.com/fanlane/fanlane/internal/diagnose/status"
	"github.com/fanlane/fanlane/internal/web/dashboard"
	"github.com/fanlane/fanlane/internal/web/portal"
	"github.com/fanlane/fanlane/internal/web/site"
)

// mountPages builds the portal and the dashboard on what the API's handlers call.
func (s *server) mountPages(publicURL string, monitor *status.Monitor) (err error) {
	if s.site, err = site.NewSite(s.sessions, publicURL, s.log); err != nil {
		return err
	}
	(&portal.Portal{Endpoints: s.endpoints, History: s.history, Allow: s.auth.allow}).Mount(s.site)
	(&dashboard.Dashboard{Endpoints: s.endpoints, History: s.history, Monitor: monitor, Admin: s.admin, Tokens: s.tokens}).Mount(s.site)
	return nil
}
