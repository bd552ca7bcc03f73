// Command config reads a database URL from DATABASE_URL, and prints the
// configuration without its password, or what is wrong.
//
//	DATABASE_URL='postgres://app:s3cr3t@h1:5432,h2/shop?sslmode=require' go run ./examples/config
package main

import (
	"fmt"
	"os"
	"time"

	"github.com/qs/qs"
)

type database struct {
	Scheme   string        `qs:",from=scheme,oneof=postgres|postgresql"`
	User     string        `qs:"user,from=user"`
	Password string        `qs:"password,from=password"`
	Hosts    []string      `qs:",from=addr,default=localhost:5432"`
	Name     string        `qs:",from=name,required"`
	SSLMode  string        `qs:"sslmode,default=prefer,oneof=disable|prefer|require|verify-full"`
	Timeout  time.Duration `qs:"connect_timeout,unit=s,default=10,min=0"`
}

func main() {
	text, err := describe(os.Getenv("DATABASE_URL"))
	if err != nil {
		// The error holds no part of the URL, so it is safe to log.
		fmt.Fprintln(os.Stderr, "DATABASE_URL:", err)
		os.Exit(1)
	}
	fmt.Println(text)
}

func describe(url string) (string, error) {
	var db database
	if err := qs.UnmarshalURL(url, &db); err != nil {
		return "", err
	}
	if db.Password != "" {
		db.Password = "(hidden)"
	}
	return fmt.Sprintf("%+v", db), nil
}
