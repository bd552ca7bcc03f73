package main

import "time"

type tokenRequest struct {
	Grant    string `qs:"grant_type" form:"grant_type"`
	Code     string `qs:"code" form:"code"`
	Redirect string `qs:"redirect_uri" form:"redirect_uri"`
	Client   string `qs:"client_id" form:"client_id"`
	Secret   string `qs:"client_secret" form:"client_secret"`
	Verifier string `qs:"code_verifier" form:"code_verifier"`
}

type objectList struct {
	Version   int    `qs:"list-type" form:"list-type"`
	Prefix    string `qs:"prefix" form:"prefix"`
	Delimiter string `qs:"delimiter" form:"delimiter"`
	Most      int    `qs:"max-keys" form:"max-keys"`
	Token     string `qs:"continuation-token" form:"continuation-token"`
	Owner     bool   `qs:"fetch-owner" form:"fetch-owner"`
}

type issueList struct {
	State     string    `qs:"state" form:"state"`
	Labels    []string  `qs:"labels" form:"labels"`
	Assignee  *string   `qs:"assignee" form:"assignee"`
	Milestone *int      `qs:"milestone" form:"milestone"`
	Since     time.Time `qs:"since" form:"since"`
	Sort      string    `qs:"sort" form:"sort"`
	Direction string    `qs:"direction" form:"direction"`
	Page      int       `qs:"page" form:"page"`
	PerPage   int       `qs:"per_page" form:"per_page"`
}

type position struct {
	Lat float64 `qs:"lat" form:"lat"`
	Lng float64 `qs:"lng" form:"lng"`
}

type route struct {
	From  position `qs:"from" form:"from"`
	To    position `qs:"to" form:"to"`
	Mode  string   `qs:"mode" form:"mode"`
	Avoid []string `qs:"avoid" form:"avoid"`
	Leave int64    `qs:"departure_time" form:"departure_time"`
}

type payment struct {
	ID       string  `qs:"txn_id" form:"txn_id"`
	Gross    float64 `qs:"mc_gross" form:"mc_gross"`
	Fee      float64 `qs:"mc_fee" form:"mc_fee"`
	Currency string  `qs:"mc_currency" form:"mc_currency"`
	Status   string  `qs:"payment_status" form:"payment_status"`
	Payer    string  `qs:"payer_email" form:"payer_email"`
	Item     string  `qs:"item_name" form:"item_name"`
	Count    int     `qs:"quantity" form:"quantity"`
}

type guest struct {
	Name  string `qs:"name" form:"name"`
	Age   int    `qs:"age" form:"age"`
	Vegan bool   `qs:"vegan" form:"vegan"`
}

type booking struct {
	Hotel  int             `qs:"hotel" form:"hotel"`
	Nights int             `qs:"nights" form:"nights"`
	Guests []guest         `qs:"guests" form:"guests"`
	Extras map[string]bool `qs:"extras" form:"extras"`
	Note   string          `qs:"note" form:"note"`
}

type lookup struct {
	IDs    []string `qs:"id" form:"id"`
	Fields string   `qs:"fields" form:"fields"`
}

type bookSearch struct {
	Words    string `qs:"q" form:"q"`
	Language string `qs:"lang" form:"lang"`
	Page     int    `qs:"page" form:"page"`
	Size     int    `qs:"size" form:"size"`
}
