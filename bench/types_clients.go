package main

import "time"

type clientItem struct {
	SKU   string   `qs:"sku" form:"sku" url:"sku"`
	Qty   int      `qs:"qty" form:"qty" url:"qty"`
	Price float64  `qs:"price" form:"price" url:"price"`
	Opts  []string `qs:"opts" form:"opts" url:"opts"`
}

type clientDoc struct {
	Q       string            `qs:"q" form:"q" url:"q"`
	Page    int               `qs:"page" form:"page" url:"page"`
	Ratio   float64           `qs:"ratio" form:"ratio" url:"ratio"`
	Active  bool              `qs:"active" form:"active" url:"active"`
	Limit   *int              `qs:"limit" form:"limit" url:"limit"`
	Tags    []string          `qs:"tags" form:"tags" url:"tags"`
	IDs     []int64           `qs:"ids" form:"ids" url:"ids"`
	Since   time.Time         `qs:"since" form:"since" url:"since"`
	Address place             `qs:"address" form:"address" url:"address"`
	Items   []clientItem      `qs:"items" form:"items" url:"items"`
	Meta    map[string]string `qs:"meta" form:"meta" url:"meta"`
	Grid    [][]int           `qs:"grid" form:"grid" url:"grid"`
}

type flight struct {
	From     string   `qs:"origin" form:"origin" url:"origin"`
	To       string   `qs:"destination" form:"destination" url:"destination"`
	Depart   string   `qs:"depart" form:"depart" url:"depart"`
	Return   string   `qs:"return" form:"return" url:"return"`
	Adults   uint8    `qs:"adults" form:"adults" url:"adults"`
	Children uint8    `qs:"children" form:"children" url:"children"`
	Cabin    string   `qs:"cabin" form:"cabin" url:"cabin"`
	Direct   bool     `qs:"nonstop" form:"nonstop" url:"nonstop"`
	Airlines []string `qs:"airline" form:"airline" url:"airline"`
	Most     *float64 `qs:"max_fare" form:"max_fare" url:"max_fare"`
}

type pixel struct {
	Version  int    `qs:"v" form:"v" url:"v"`
	Tracker  string `qs:"tid" form:"tid" url:"tid"`
	Client   string `qs:"cid" form:"cid" url:"cid"`
	Kind     string `qs:"t" form:"t" url:"t"`
	Location string `qs:"dl" form:"dl" url:"dl"`
	Title    string `qs:"dt" form:"dt" url:"dt"`
	Screen   string `qs:"sr" form:"sr" url:"sr"`
	Language string `qs:"ul" form:"ul" url:"ul"`
	Value    int    `qs:"ev" form:"ev" url:"ev"`
}

type bounds struct {
	Least int `qs:"min" form:"min" url:"min"`
	Most  int `qs:"max" form:"max" url:"max"`
}

type catalogue struct {
	Text    string `qs:"text" form:"text" url:"text"`
	Price   bounds `qs:"price" form:"price" url:"price"`
	Year    bounds `qs:"year" form:"year" url:"year"`
	Brands  []int  `qs:"brand" form:"brand" url:"brand"`
	InStock bool   `qs:"available" form:"available" url:"available"`
	Order   string `qs:"order_by" form:"order_by" url:"order_by"`
}

type invoiceLine struct {
	Code  string  `qs:"code" form:"code" url:"code"`
	Text  string  `qs:"description" form:"description" url:"description"`
	Count int     `qs:"quantity" form:"quantity" url:"quantity"`
	Unit  float64 `qs:"unit_price" form:"unit_price" url:"unit_price"`
	Tax   float64 `qs:"tax_rate" form:"tax_rate" url:"tax_rate"`
	Gift  bool    `qs:"gift" form:"gift" url:"gift"`
}

type invoice struct {
	Number string        `qs:"number" form:"number" url:"number"`
	Due    time.Time     `qs:"due" form:"due" url:"due"`
	Lines  []invoiceLine `qs:"lines" form:"lines" url:"lines"`
	Note   string        `qs:"note" form:"note" url:"note"`
}

type track struct {
	Lat []float64 `qs:"lat" form:"lat" url:"lat"`
	Lon []float64 `qs:"lon" form:"lon" url:"lon"`
}

type weights struct {
	Weights map[string]float64 `qs:"w" form:"w" url:"w"`
}
