package main

import (
	"net/url"
	"strconv"

	"github.com/qs/qs"
)

type database struct {
	User     string `qs:",from=user" form:"-"`
	Password string `qs:",from=password" form:"-"`
	Host     string `qs:",from=host" form:"-"`
	Port     int    `qs:",from=port" form:"-"`
	Name     string `qs:",from=name" form:"-"`

	SSLMode  string `qs:"sslmode" form:"sslmode"`
	Timeout  int    `qs:"connect_timeout" form:"connect_timeout"`
	App      string `qs:"application_name" form:"application_name"`
	Pool     int    `qs:"pool_max_conns" form:"pool_max_conns"`
	Compress bool   `qs:"compress" form:"compress"`
	Options  string `qs:"options" form:"options"`
}

// afterURLParse is the code that a user of a peer writes.
func afterURLParse(bind binder) binder {
	return func(rawURL string, dst any) error {
		u, err := url.Parse(rawURL)
		if err != nil {
			return err
		}
		db := dst.(*database)
		db.User, db.Host, db.Name = u.User.Username(), u.Hostname(), u.Path[1:]
		db.Password, _ = u.User.Password()
		if db.Port, err = strconv.Atoi(u.Port()); err != nil {
			return err
		}
		return bind(u.RawQuery, dst)
	}
}

func urlTable() table {
	t := table{name: "UnmarshalURL", meanGoal: 2, worstGoal: 1.5}
	for _, w := range []workload{
		load[database]("no options", "redis://default:s3cr3t@cache.example:6379/2"),
		load[database]("two options", "postgres://app:s3cr3t@db.example:5432/shop?sslmode=require&connect_timeout=10"),
		load[database]("six options, with escapes", "postgres://app:p%40ss%2Fword@[2001:db8::1]:5432/shop?sslmode=verify-full&connect_timeout=10"+
			"&application_name=orders-api&pool_max_conns=25&compress=true&options=-c%20search_path%3Dshop"),
	} {
		want := w.fresh()
		if err := qs.UnmarshalURL(w.query, want); err != nil {
			panic(err)
		}
		r := race{name: w.name, ours: always(direct(w, w.query, qs.UnmarshalURL))}
		add := func(name string, bind binder) {
			if w.gives(want, afterURLParse(bind), w.query) {
				r.rivals = append(r.rivals, contender{name, always(direct(w, w.query, afterURLParse(bind)))})
			}
		}
		add("gofiber", newFiberArgs())
		for _, p := range peers[1:] {
			add(p.name, p.afterParseQuery)
		}
		t.races = append(t.races, r)
	}
	return t
}
