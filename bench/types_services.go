package main

import "time"

// What a handler would declare for the payloads in testdata/services.jsonl.

type priceRange struct {
	AtLeast float64 `qs:"gte" form:"gte" url:"gte"`
	Below   float64 `qs:"lt" form:"lt" url:"lt"`
}

type articleFilter struct {
	Status string     `qs:"status" form:"status" url:"status"`
	Price  priceRange `qs:"price" form:"price" url:"price"`
}

type pageWindow struct {
	Size   int `qs:"size" form:"size" url:"size"`
	Number int `qs:"number" form:"number" url:"number"`
}

type articleList struct {
	Filter  articleFilter     `qs:"filter" form:"filter" url:"filter"`
	Page    pageWindow        `qs:"page" form:"page" url:"page"`
	Sort    string            `qs:"sort" form:"sort" url:"sort"`
	Include string            `qs:"include" form:"include" url:"include"`
	Fields  map[string]string `qs:"fields" form:"fields" url:"fields"`
}

type product struct {
	Name   string   `qs:"name" form:"name" url:"name"`
	Images []string `qs:"images" form:"images" url:"images"`
}

type price struct {
	Currency string  `qs:"currency" form:"currency" url:"currency"`
	Amount   int64   `qs:"unit_amount" form:"unit_amount" url:"unit_amount"`
	Product  product `qs:"product_data" form:"product_data" url:"product_data"`
}

type lineItem struct {
	Price    *price `qs:"price_data" form:"price_data" url:"price_data"`
	Quantity int    `qs:"quantity" form:"quantity" url:"quantity"`
}

type checkout struct {
	Mode    string     `qs:"mode" form:"mode" url:"mode"`
	Lines   []lineItem `qs:"line_items" form:"line_items" url:"line_items"`
	Methods []string   `qs:"payment_method_types" form:"payment_method_types" url:"payment_method_types"`
	Expand  []string   `qs:"expand" form:"expand" url:"expand"`
	Expires int64      `qs:"expires_at" form:"expires_at" url:"expires_at"`
}

type profile struct {
	Name       string   `qs:"name" form:"name" url:"name"`
	Newsletter bool     `qs:"newsletter" form:"newsletter" url:"newsletter"`
	Admin      bool     `qs:"admin" form:"admin" url:"admin"`
	Age        int      `qs:"age" form:"age" url:"age"`
	Born       string   `qs:"born" form:"born" url:"born"`
	Starts     string   `qs:"starts" form:"starts" url:"starts"`
	Bio        string   `qs:"bio" form:"bio" url:"bio"`
	Tags       []string `qs:"tags" form:"tags" url:"tags"`
}

type message struct {
	Sid        string `qs:"MessageSid" form:"MessageSid" url:"MessageSid"`
	From       string `qs:"From" form:"From" url:"From"`
	To         string `qs:"To" form:"To" url:"To"`
	Body       string `qs:"Body" form:"Body" url:"Body"`
	NumMedia   int    `qs:"NumMedia" form:"NumMedia" url:"NumMedia"`
	FromZip    string `qs:"FromZip" form:"FromZip" url:"FromZip"`
	APIVersion string `qs:"ApiVersion" form:"ApiVersion" url:"ApiVersion"`
}

type mail struct {
	From      string   `qs:"from" form:"from" url:"from"`
	To        []string `qs:"to" form:"to" url:"to"`
	Subject   string   `qs:"subject" form:"subject" url:"subject"`
	Tags      []string `qs:"o:tag" form:"o:tag" url:"o:tag"`
	Tracking  string   `qs:"o:tracking" form:"o:tracking" url:"o:tracking"`
	At        string   `qs:"o:deliverytime" form:"o:deliverytime" url:"o:deliverytime"`
	ReplyTo   string   `qs:"h:Reply-To" form:"h:Reply-To" url:"h:Reply-To"`
	Variables string   `qs:"recipient-variables" form:"recipient-variables" url:"recipient-variables"`
}

type merges struct {
	FirstName string `qs:"FNAME" form:"FNAME" url:"FNAME"`
	Interests string `qs:"INTERESTS" form:"INTERESTS" url:"INTERESTS"`
	Address   place  `qs:"ADDRESS" form:"ADDRESS" url:"ADDRESS"`
}

type subscriber struct {
	ID     string `qs:"id" form:"id" url:"id"`
	Email  string `qs:"email" form:"email" url:"email"`
	Merges merges `qs:"merges" form:"merges" url:"merges"`
	List   string `qs:"list_id" form:"list_id" url:"list_id"`
}

type webhook struct {
	Type    string     `qs:"type" form:"type" url:"type"`
	FiredAt string     `qs:"fired_at" form:"fired_at" url:"fired_at"`
	Data    subscriber `qs:"data" form:"data" url:"data"`
}

type assertion struct {
	Namespace string `qs:"openid.ns" form:"openid.ns" url:"openid.ns"`
	Mode      string `qs:"openid.mode" form:"openid.mode" url:"openid.mode"`
	ClaimedID string `qs:"openid.claimed_id" form:"openid.claimed_id" url:"openid.claimed_id"`
	Signed    string `qs:"openid.signed" form:"openid.signed" url:"openid.signed"`
	Signature string `qs:"openid.sig" form:"openid.sig" url:"openid.sig"`
}

type rangeQuery struct {
	Query   string    `qs:"query" form:"query" url:"query"`
	Start   float64   `qs:"start" form:"start" url:"start"`
	End     time.Time `qs:"end" form:"end" url:"end"`
	Step    int       `qs:"step" form:"step" url:"step"`
	Timeout string    `qs:"timeout" form:"timeout" url:"timeout"`
}

type interaction struct {
	Payload string `qs:"payload" form:"payload" url:"payload"`
}
