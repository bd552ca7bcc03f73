package qshttp

import (
	"mime/multipart"
	"strings"
)

// Browsers write these three characters of a name so, since it stands in quotes.
var nameEscapes = strings.NewReplacer("%22", `"`, "%0D", "\r", "%0A", "\n")

func unescapeName(name string) string {
	if !strings.Contains(name, "%") {
		return name
	}
	return nameEscapes.Replace(name)
}

// plainName returns the name of a text part that is headed just as browsers do it.
// FormName would cost a quarter of the time that such a part takes.
func plainName(part *multipart.Part) (name string, ok bool) {
	headers := part.Header["Content-Disposition"]
	if len(headers) == 0 {
		return "", false
	}
	name, opened := strings.CutPrefix(headers[0], `form-data; name="`)
	name, closed := strings.CutSuffix(name, `"`)
	return name, opened && closed && !strings.ContainsAny(name, `"\%`)
}
