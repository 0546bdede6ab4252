package api

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"

	"github.com/fanlane/fanlane/internal/history"
	"github.com/fanlane/fanlane/internal/platform/pasted"
	"github.com/fanlane/fanlane/internal/platform/request"
)

// inOnePass accepts what encoding/json does, in a sixth of the time.
var inOnePass = jsonv2.JoinOptions(jsonv1.DefaultOptionsV1(), jsonv1.ReportErrorsWithLegacySemantics(false), jsonv2.RejectUnknownMembers(true))

// decode reads a request body strictly. huma calls it with *any for the copy
// that it validates, and then with the handler's type. Routes that carry raw
// JSON skip the first call, and their logic checks the other fields.
func decode(data []byte, into any) error {
	if data = pasted.WithoutBOM(data); !utf8.Valid(data) {
		return errors.New("not valid UTF-8: send it in that encoding, and not as UTF-16 or Latin-1")
	}
	if err := jsonv2.Unmarshal(bytes.TrimRightFunc(data, unicode.IsSpace), into, inOnePass); err != nil {
		return explain(data, into, err)
	}
	value, validating := into.(*any)
	if validating && containsNUL(*value) {
		return errors.New("text must not hold a NUL")
	}
	// The decoder takes a field's name in any case. What is below the fields of a raw route is the user's own.
	return checkKeys(data, strings.ToLower, validating)
}

// explain reads a refused body again with encoding/json. Only that library names the
// field when the error comes from the UnmarshalJSON of the field's type.
func explain(data []byte, into any, refusal error) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if err == nil && len(bytes.TrimSpace(data[decoder.InputOffset():])) > 0 {
		return errors.New("more follows the JSON value")
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("not valid JSON, or nested too deep, at byte %d", syntax.Offset)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("the wrong type or range of value for %q", mismatch.Field)
	}
	return cmp.Or(err, refusal)
}

// checkKeys refuses an object that gives a key two different values, of which the decoder
// keeps the last. With nested, it checks the objects that are its values too.
func checkKeys(object jsontext.Value, fold func(string) string, nested bool) error {
	if object.Kind() != '{' {
		return nil
	}
	decoder := jsontext.NewDecoder(bytes.NewBuffer(object), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	_, err := decoder.ReadToken()
	for seen := map[string]jsontext.Value{}; err == nil && decoder.PeekKind() == '"'; {
		token, _ := decoder.ReadToken() // the next read repeats an error
		key := fold(token.String())
		var value jsontext.Value
		if value, err = decoder.ReadValue(); err != nil {
			break
		}
		if earlier, repeated := seen[key]; repeated && !bytes.Equal(earlier, value) {
			return fmt.Errorf("the key %.60q is given twice, with different values", key)
		}
		end := int(decoder.InputOffset())
		if seen[key] = object[end-len(value) : end]; nested {
			err = checkKeys(value, strings.Clone, false)
		}
	}
	return err
}

func containsNUL(value any) bool {
	switch value := value.(type) {
	case string:
		return !request.IsText(value)
	case []any:
		return slices.ContainsFunc(value, containsNUL)
	case map[string]any:
		return containsNUL(slices.Collect(maps.Values(value)))
	}
	return false
}

func encode(w io.Writer, value any) error {
	if event, ok := value.(history.EventDetail); ok && event.Data != nil {
		return spliceData(w, event)
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// spliceData writes an event's data as it is, which the encoder would compact.
func spliceData(w io.Writer, event history.EventDetail) error {
	data := event.Data
	event.Data = nil
	var rest bytes.Buffer
	if err := encode(&rest, event); err != nil {
		return err
	}
	_, err := fmt.Fprintf(w, "%s,\"data\":%s}\n", bytes.TrimSuffix(rest.Bytes(), []byte("}\n")), data)
	return err
}
