// Package dsn splits a configuration URL into its parts, which stay escaped.
// Unlike net/url it reads host lists and escaped socket paths, and its faults
// never quote the URL.
package dsn

import (
	"strings"

	"github.com/qs/qs/internal/scalar"
	"github.com/qs/qs/internal/wire"
)

// Span is a part of the input.
type Span struct {
	Text   string
	Offset int
}

// End returns the offset after s.
func (s Span) End() int { return s.Offset + len(s.Text) }

// From returns s without its first n bytes.
func (s Span) From(n int) Span { return Span{s.Text[n:], s.Offset + n} }

func (s Span) trimmed() Span {
	text := strings.TrimSpace(s.Text)
	if len(text) == len(s.Text) {
		return s
	}
	return Span{text, s.Offset + strings.Index(s.Text, text)}
}

// cutAt splits s around the byte at i. With a negative i, all of s comes before.
func (s Span) cutAt(i int) (before, after Span, found bool) {
	if i < 0 {
		return s, s.From(len(s.Text)), false
	}
	return Span{s.Text[:i], s.Offset}, s.From(i + 1), true
}

func (s Span) cut(c byte) (before, after Span, found bool) {
	return s.cutAt(strings.IndexByte(s.Text, c))
}

// URL is scheme://user:password@hosts/path?query#fragment, or scheme:path?query.
type URL struct {
	Scheme, User, Password, Path, Query, Fragment Span

	FirstHost  Host
	OtherHosts Span // for NextHost

	HasFragment bool
	Opaque      bool // no "//" follows the scheme
	// MayHoldPassword is set when the authority has a ':'. A raw '@' further on
	// may then be the real end of a password.
	MayHoldPassword bool
}

// Escapes tells how to write a password so that it cannot be misread.
const Escapes = "in a password, write / as %2F, ? as %3F, # as %23, @ as %40 and % as %25"

// Parse splits raw, less any white space around it, into u.
func (u *URL) Parse(raw string) *wire.Fault {
	// A URL is often read from a file, which may begin with a byte order mark.
	rest := Span{raw, 0}.From(len(raw) - len(strings.TrimPrefix(raw, "\uFEFF"))).trimmed()
	scheme, rest, found := rest.cut(':')
	if !found || !isScheme(scheme.Text) {
		return &wire.Fault{Offset: scheme.Offset, Reason: "must begin with a scheme and a colon"}
	}
	u.Scheme = Span{strings.ToLower(scheme.Text), scheme.Offset}
	rest, u.Fragment, u.HasFragment = rest.cut('#')
	rest, u.Query, _ = rest.cut('?')
	if u.Opaque = !strings.HasPrefix(rest.Text, "//"); u.Opaque {
		u.Path = rest
		return nil
	}

	rest = rest.From(len("//"))
	authority, _, _ := rest.cut('/')
	u.Path = rest.From(len(authority.Text))
	u.MayHoldPassword = strings.IndexByte(authority.Text, ':') >= 0
	credentials, hosts, found := authority.cutAt(strings.LastIndexByte(authority.Text, '@'))
	if found {
		u.User, u.Password, _ = credentials.cut(':')
	} else {
		hosts = authority
	}
	var fault *wire.Fault
	u.FirstHost, u.OtherHosts, fault = NextHost(hosts)
	for hosts = u.OtherHosts; hosts.Text != "" && fault == nil; {
		_, hosts, fault = NextHost(hosts)
	}
	return fault
}

func isScheme(s string) bool {
	for i := range len(s) {
		// Some drivers have a '_' in their scheme, though RFC 3986 has none.
		if c := s[i]; c|0x20-'a' >= 26 && (i == 0 || c-'0' > 9 && !strings.ContainsRune("+-._", rune(c))) {
			return false
		}
	}
	return s != ""
}

// Host is one item of a host list. Name has no brackets.
type Host struct{ Addr, Name, Port Span }

// NextHost splits the first host off a list.
func NextHost(hosts Span) (h Host, rest Span, fault *wire.Fault) {
	h.Addr, rest, _ = hosts.cut(',')
	h.Addr = h.Addr.trimmed()
	if strings.HasPrefix(h.Addr.Text, "[") {
		name, after, closed := h.Addr.From(1).cut(']')
		stray, port, _ := after.cut(':')
		if !closed || stray.Text != "" {
			return h, rest, &wire.Fault{Offset: h.Addr.Offset, Reason: "has a malformed IPv6 address; " + Escapes}
		}
		h.Name, h.Port = name, port
	} else {
		h.Name, h.Port, _ = h.Addr.cut(':')
	}
	if h.Port.Text != "" && !scalar.IsDigits(h.Port.Text) {
		reason := "has a port that is not a number; an IPv6 address needs brackets, and " + Escapes
		return h, rest, &wire.Fault{Offset: h.Port.Offset, Reason: reason}
	}
	return h, rest, nil
}

// LacksSlashes reports whether an opaque URL looks like one whose authority went
// astray: user:password@host, host:5432/db, pg:/user:password@host or jdbc:pg://host.
func (u *URL) LacksSlashes() bool {
	if !u.Opaque {
		return false
	}
	first, _, _ := strings.Cut(u.Path.Text, "/")
	login, _, hasAt := strings.Cut(u.Path.Text, "@")
	return scalar.IsDigits(first) || hasAt && (first != "" || strings.Contains(login, ":")) || strings.Contains(u.Path.Text, "://")
}
