package site

import (
	"encoding/csv"
	"mime"
	"strings"
)

// SendCSV answers with a file to save. A cell that a spreadsheet would run as a formula gets an apostrophe first.
func (v *Visit) SendCSV(name string, rows [][]string) error {
	for _, row := range rows {
		for i, cell := range row {
			if strings.IndexAny(cell, "=+-@\t\r") == 0 {
				row[i] = "'" + cell
			}
		}
	}
	v.w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	v.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	_ = csv.NewWriter(v.w).WriteAll(rows) // the client has gone
	return nil
}
