package main

import (
	"net/netip"
	"time"
)

// The tag form serves every peer that decodes, and url serves go-querystring.

type small struct {
	Q      string `qs:"q" form:"q" url:"q"`
	Page   int    `qs:"page" form:"page" url:"page"`
	Active bool   `qs:"active" form:"active" url:"active"`
}

type search struct {
	Q        string   `qs:"q" form:"q" url:"q"`
	Page     int      `qs:"page" form:"page" url:"page"`
	PerPage  int      `qs:"per_page" form:"per_page" url:"per_page"`
	Sort     string   `qs:"sort" form:"sort" url:"sort"`
	InStock  bool     `qs:"in_stock" form:"in_stock" url:"in_stock"`
	MinPrice float64  `qs:"min_price" form:"min_price" url:"min_price"`
	MaxPrice float64  `qs:"max_price" form:"max_price" url:"max_price"`
	Lang     string   `qs:"lang" form:"lang" url:"lang"`
	Tags     []string `qs:"tags" form:"tags" url:"tags"`
}

type oauth struct {
	ResponseType        string `qs:"response_type" form:"response_type" url:"response_type"`
	ClientID            string `qs:"client_id" form:"client_id" url:"client_id"`
	RedirectURI         string `qs:"redirect_uri" form:"redirect_uri" url:"redirect_uri"`
	Scope               string `qs:"scope" form:"scope" url:"scope"`
	State               string `qs:"state" form:"state" url:"state"`
	MaxAge              int    `qs:"max_age" form:"max_age" url:"max_age"`
	CodeChallenge       string `qs:"code_challenge" form:"code_challenge" url:"code_challenge"`
	CodeChallengeMethod string `qs:"code_challenge_method" form:"code_challenge_method" url:"code_challenge_method"`
}

type wide struct {
	FirstName   string  `qs:"first_name" form:"first_name" url:"first_name"`
	LastName    string  `qs:"last_name" form:"last_name" url:"last_name"`
	Email       string  `qs:"email" form:"email" url:"email"`
	Phone       string  `qs:"phone" form:"phone" url:"phone"`
	Company     string  `qs:"company" form:"company" url:"company"`
	Title       string  `qs:"title" form:"title" url:"title"`
	Street      string  `qs:"street" form:"street" url:"street"`
	City        string  `qs:"city" form:"city" url:"city"`
	Zip         string  `qs:"zip" form:"zip" url:"zip"`
	Country     string  `qs:"country" form:"country" url:"country"`
	Region      string  `qs:"region" form:"region" url:"region"`
	Locale      string  `qs:"locale" form:"locale" url:"locale"`
	Currency    string  `qs:"currency" form:"currency" url:"currency"`
	Plan        string  `qs:"plan" form:"plan" url:"plan"`
	Coupon      string  `qs:"coupon" form:"coupon" url:"coupon"`
	Referrer    string  `qs:"referrer" form:"referrer" url:"referrer"`
	Age         int     `qs:"age" form:"age" url:"age"`
	Seats       int     `qs:"seats" form:"seats" url:"seats"`
	Quota       int64   `qs:"quota" form:"quota" url:"quota"`
	Retries     int32   `qs:"retries" form:"retries" url:"retries"`
	Priority    uint8   `qs:"priority" form:"priority" url:"priority"`
	Year        int     `qs:"year" form:"year" url:"year"`
	Month       int     `qs:"month" form:"month" url:"month"`
	Day         int     `qs:"day" form:"day" url:"day"`
	AccountID   int64   `qs:"account_id" form:"account_id" url:"account_id"`
	TeamID      uint64  `qs:"team_id" form:"team_id" url:"team_id"`
	Latitude    float64 `qs:"latitude" form:"latitude" url:"latitude"`
	Longitude   float64 `qs:"longitude" form:"longitude" url:"longitude"`
	Discount    float64 `qs:"discount" form:"discount" url:"discount"`
	VATRate     float64 `qs:"vat_rate" form:"vat_rate" url:"vat_rate"`
	Weight      float32 `qs:"weight" form:"weight" url:"weight"`
	Newsletter  bool    `qs:"newsletter" form:"newsletter" url:"newsletter"`
	Terms       bool    `qs:"terms" form:"terms" url:"terms"`
	Admin       bool    `qs:"admin" form:"admin" url:"admin"`
	Verified    bool    `qs:"verified" form:"verified" url:"verified"`
	Trial       bool    `qs:"trial" form:"trial" url:"trial"`
	DarkMode    bool    `qs:"dark_mode" form:"dark_mode" url:"dark_mode"`
	NotifyEmail bool    `qs:"notify_email" form:"notify_email" url:"notify_email"`
	NotifyPhone bool    `qs:"notify_phone" form:"notify_phone" url:"notify_phone"`
	Beta        bool    `qs:"beta" form:"beta" url:"beta"`
}

type labelled struct {
	Name string            `qs:"name" form:"name" url:"name"`
	Meta map[string]string `qs:"meta" form:"meta" url:"meta"`
}

type item struct {
	SKU   string  `qs:"sku" form:"sku" url:"sku"`
	Qty   int     `qs:"qty" form:"qty" url:"qty"`
	Price float64 `qs:"price" form:"price" url:"price"`
}

type order struct {
	Customer string `qs:"customer" form:"customer" url:"customer"`
	Items    []item `qs:"items" form:"items" url:"items"`
}

type batch struct {
	IDs []int64 `qs:"ids" form:"ids" url:"ids"`
}

type article struct {
	Title string `qs:"title" form:"title" url:"title"`
	Body  string `qs:"body" form:"body" url:"body"`
}

type listing struct {
	Q      string `qs:"q,required" form:"q,required" url:"q"`
	Page   int    `qs:"page,default=1,min=1" form:"page,default=1,default:1" url:"page"`
	Size   int    `qs:"size,default=20,min=1,max=100" form:"size,default=20,default:20" url:"size"`
	Sort   string `qs:"sort,default=name,oneof=name|price" form:"sort,default=name,default:name" url:"sort"`
	Offset int    `qs:"offset,min=0" form:"offset" url:"offset"`
}

type selection struct {
	IDs  []int `qs:"ids,comma" form:"ids" url:"ids,comma" collection_format:"csv"`
	Page int   `qs:"page" form:"page" url:"page"`
}

type period struct {
	From  time.Time `qs:"from" form:"from" url:"from"`
	Until time.Time `qs:"until" form:"until" url:"until"`
	Step  int       `qs:"step" form:"step" url:"step"`
}

type peering struct {
	Client netip.Addr `qs:"client" form:"client" url:"client"`
	Server netip.Addr `qs:"server" form:"server" url:"server"`
	Port   int        `qs:"port" form:"port" url:"port"`
}

type patch struct {
	Name   *string  `qs:"name" form:"name" url:"name"`
	Age    *int     `qs:"age" form:"age" url:"age"`
	Score  *float64 `qs:"score" form:"score" url:"score"`
	Active *bool    `qs:"active" form:"active" url:"active"`
	Email  *string  `qs:"email" form:"email" url:"email"`
}

type campaign struct {
	Q   string            `qs:"q"`
	UTM map[string]string `qs:"utm_*"`
}

type tableSearch struct {
	Value string `qs:"value" form:"value" url:"value"`
	Regex bool   `qs:"regex" form:"regex" url:"regex"`
}

type tableColumn struct {
	Data       string      `qs:"data" form:"data" url:"data"`
	Name       string      `qs:"name" form:"name" url:"name"`
	Searchable bool        `qs:"searchable" form:"searchable" url:"searchable"`
	Orderable  bool        `qs:"orderable" form:"orderable" url:"orderable"`
	Search     tableSearch `qs:"search" form:"search" url:"search"`
}

type tableOrder struct {
	Column int    `qs:"column" form:"column" url:"column"`
	Dir    string `qs:"dir" form:"dir" url:"dir"`
}

type dataTable struct {
	Draw    int           `qs:"draw" form:"draw" url:"draw"`
	Columns []tableColumn `qs:"columns" form:"columns" url:"columns"`
	Order   []tableOrder  `qs:"order" form:"order" url:"order"`
	Start   int           `qs:"start" form:"start" url:"start"`
	Length  int           `qs:"length" form:"length" url:"length"`
	Search  tableSearch   `qs:"search" form:"search" url:"search"`
}

type podList struct {
	AllowWatchBookmarks bool   `qs:"allowWatchBookmarks" form:"allowWatchBookmarks" url:"allowWatchBookmarks"`
	LabelSelector       string `qs:"labelSelector" form:"labelSelector" url:"labelSelector"`
	FieldSelector       string `qs:"fieldSelector" form:"fieldSelector" url:"fieldSelector"`
	Limit               int64  `qs:"limit" form:"limit" url:"limit"`
	Continue            string `qs:"continue" form:"continue" url:"continue"`
	ResourceVersion     string `qs:"resourceVersion" form:"resourceVersion" url:"resourceVersion"`
	Timeout             string `qs:"timeout" form:"timeout" url:"timeout"`
	TimeoutSeconds      int64  `qs:"timeoutSeconds" form:"timeoutSeconds" url:"timeoutSeconds"`
	Watch               bool   `qs:"watch" form:"watch" url:"watch"`
}

type place struct {
	City string `qs:"city" form:"city" url:"city"`
	Zip  string `qs:"zip" form:"zip" url:"zip"`
}

type nearby struct {
	Q       string `qs:"q" form:"q" url:"q"`
	Address place  `qs:"address" form:"address" url:"address"`
}

type stock struct {
	Shop   string         `qs:"shop" form:"shop" url:"shop"`
	Counts map[string]int `qs:"counts" form:"counts" url:"counts"`
}

type delivery struct {
	Q       string `qs:"q" form:"q" url:"q"`
	Address *place `qs:"address" form:"address" url:"address"`
}

type ledger struct {
	Account int64  `qs:"account" form:"account" url:"account"`
	Since   int64  `qs:"since" form:"since" url:"since"`
	Change  int    `qs:"change" form:"change" url:"change"`
	Cursor  uint64 `qs:"cursor" form:"cursor" url:"cursor"`
}
