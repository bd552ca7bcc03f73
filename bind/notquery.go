package bind

import "strings"

func (d *decoder) isFirst(pos int32) bool {
	if d.parts != nil {
		return int(pos) == d.start
	}
	// The search ends at once unless separators lead up to pos, so it is linear in all.
	return strings.TrimRight(d.scanner.Text[d.start:pos], d.syntax.Separators()) == ""
}

// checkIsQuery looks at a first key that no field claims, so that JSON or a whole
// URL does not bind as an empty query.
func (d *decoder) checkIsQuery(rawKey string, pos int32) error {
	if message, at := d.notQuery(rawKey); message != "" {
		offset := d.offsetOf(pos)
		if offset >= 0 {
			offset += at
		}
		return Errors{{Code: CodeSyntax, Message: message, Offset: offset}}
	}
	return nil
}

func (d *decoder) notQuery(rawKey string) (message string, at int) {
	start := rawKey
	if strings.IndexByte(rawKey, '{') > 0 {
		start = strings.TrimLeft(strings.TrimPrefix(rawKey, byteOrderMark), "[ \t\r\n")
	}
	if i := strings.IndexByte(rawKey, 0); i >= 0 {
		return "the input has NUL bytes, as UTF-16 does; a query must be UTF-8", i
	} else if strings.HasPrefix(start, "{") {
		return "the input looks like JSON; a query is key=value pairs joined by &", len(rawKey) - len(start)
	} else if strings.HasPrefix(rawKey, byteOrderMark) {
		return "the input begins with a byte order mark, which is no part of a query", 0
	} else if i := strings.IndexByte(rawKey, '?'); d.source == fromQuery && 0 <= i && i < len(rawKey)-1 {
		return "the input looks like a whole URL; pass only its query, as parser.Query returns it", i
	}
	return "", 0
}
