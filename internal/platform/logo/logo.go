// Package logo reads the image of portal.logo_file.
package logo

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"net/http"
	"os"
)

const maxBytes = 512 << 10

// Read returns an image and its media type, which is judged by the content and not by the file's name.
func Read(path string) (content []byte, mediaType string, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, "", err
	}
	defer file.Close()
	if content, err = io.ReadAll(io.LimitReader(file, maxBytes+1)); err != nil {
		return nil, "", err
	}
	if len(content) > maxBytes {
		return nil, "", fmt.Errorf("%s is larger than %d KiB", path, maxBytes>>10)
	}
	switch mediaType = http.DetectContentType(content); mediaType {
	case "image/png", "image/jpeg", "image/gif", "image/webp":
		return content, mediaType, nil
	}
	switch root := rootElement(content); {
	case root.Local != "svg":
		return nil, "", fmt.Errorf("%s is not a PNG, JPEG, GIF, WebP or SVG image", path)
	case root.Space == "":
		return nil, "", fmt.Errorf(`%s lacks xmlns="http://www.w3.org/2000/svg", without which no browser shows it`, path)
	}
	return content, "image/svg+xml", nil
}

// rootElement is empty for what is not XML. Drawing programs write entities and name other encodings, so both are let pass.
func rootElement(content []byte) xml.Name {
	decoder := xml.NewDecoder(bytes.NewReader(content))
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	for {
		token, err := decoder.Token()
		if err != nil {
			return xml.Name{}
		}
		if start, ok := token.(xml.StartElement); ok {
			return start.Name
		}
	}
}
