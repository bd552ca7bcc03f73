package dsn

// Part is a part of a URL that a field can take. The zero Part is none.
type Part uint8

// The parts, in the order of PartNames.
const (
	Scheme Part = iota + 1
	User
	Password
	HostName
	Port
	Addr
	Path
	Name
	Fragment
)

// PartNames spells the parts as a tag does.
var PartNames = []string{"scheme", "user", "password", "host", "port", "addr", "path", "name", "fragment"}

func (p Part) String() string { return PartNames[p-1] }

// OfHost reports whether a URL has p once for each of its hosts.
func (p Part) OfHost() bool { return p == HostName || p == Port || p == Addr }

// InAuthority reports whether p lies between a URL's "//" and its path.
func (p Part) InAuthority() bool { return p == User || p == Password || p.OfHost() }

// Get returns part p of u, taking those of a host from h.
func (u *URL) Get(p Part, h *Host) Span {
	switch p {
	case Scheme:
		return u.Scheme
	case User:
		return u.User
	case Password:
		return u.Password
	case HostName:
		return h.Name
	case Port:
		return h.Port
	case Addr:
		return h.Addr
	case Fragment:
		return u.Fragment
	}
	if p == Name && u.Path.Text != "" && u.Path.Text[0] == '/' {
		return u.Path.From(1)
	}
	return u.Path
}
