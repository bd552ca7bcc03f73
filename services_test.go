package qs_test

import (
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/charmap"

	"github.com/qs/qs"
	"github.com/qs/qs/internal/testkit"
	"github.com/qs/qs/parser"
)

var services = testkit.Services()

// binds checks that a service's payload gives want, and that want survives Marshal.
func binds[T any](t *testing.T, name string, want T) {
	t.Helper()
	require.NotEmpty(t, services[name])
	check(t, []row[T]{{services[name], want, ""}})
	written, err := qs.Marshal(want)
	require.NoError(t, err)
	check(t, []row[T]{{written, want, ""}})
}

func TestListAPIs(t *testing.T) {
	type Range struct {
		AtLeast float64 `qs:"gte"`
		Below   float64 `qs:"lt"`
	}
	type JSONAPI struct {
		Status  []string            `qs:"filter[status],comma"`
		Price   Range               `qs:"filter[price]"`
		Size    int                 `qs:"page[size],default=20,max=100"`
		Number  int                 `qs:"page[number],default=1"`
		Sort    []string            `qs:"sort,comma"`
		Include []string            `qs:"include,comma"`
		Fields  map[string][]string `qs:"fields,comma"`
	}
	binds(t, "jsonapi-list", JSONAPI{
		[]string{"open", "paid"}, Range{10, 99.5}, 25, 2, []string{"-created", "name"}, []string{"author", "comments.author"},
		map[string][]string{"articles": {"title", "body"}, "people": {}},
	})

	type Pagination struct {
		Page int `qs:"page"`
		Size int `qs:"pageSize"`
	}
	type Strapi struct {
		Filters    object     `qs:"filters"`
		Sort       []string   `qs:"sort"`
		Pagination Pagination `qs:"pagination"`
		Populate   any        `qs:"populate"`
	}
	binds(t, "strapi-filters", Strapi{object{
		"$or": list{
			object{"title": object{"$eq": "Blue Moon"}},
			object{"$and": list{object{"price": object{"$lt": "20"}}, object{"author": object{"name": object{"$containsi": "kai"}}}}},
		},
		"id": object{"$in": list{"3", "6"}},
	}, []string{"title:asc"}, Pagination{1, 10}, "*"})

	type Search struct {
		Value string `qs:"value"`
		Regex bool   `qs:"regex"`
	}
	type Column struct {
		Data       string `qs:"data"`
		Name       string `qs:"name"`
		Searchable bool   `qs:"searchable"`
		Orderable  bool   `qs:"orderable"`
		Search     Search `qs:"search"`
	}
	type Order struct {
		Column int    `qs:"column"`
		Dir    string `qs:"dir,oneof=asc|desc"`
	}
	type DataTable struct {
		Draw    int       `qs:"draw"`
		Columns []Column  `qs:"columns"`
		Order   []Order   `qs:"order"`
		Start   int       `qs:"start"`
		Length  int       `qs:"length"`
		Search  Search    `qs:"search"`
		Sent    time.Time `qs:"_,unixmilli"`
	}
	binds(t, "datatables", DataTable{
		3, []Column{{"name", "", true, true, Search{}}, {"office", "", true, true, Search{Value: "Oslo"}}},
		[]Order{{1, "desc"}}, 20, 10, Search{Value: "ann"}, utc(2023, 11, 14, 22, 13, 20, 123e6),
	})

	type Kubernetes struct {
		Bookmarks bool          `qs:"allowWatchBookmarks"`
		Labels    string        `qs:"labelSelector"`
		Fields    string        `qs:"fieldSelector"`
		Limit     int64         `qs:"limit"`
		Continue  string        `qs:"continue"`
		Version   *string       `qs:"resourceVersion"`
		Timeout   time.Duration `qs:"timeout"`
		Server    time.Duration `qs:"timeoutSeconds,unit=s"`
		Watch     bool          `qs:"watch"`
	}
	binds(t, "kubernetes-list", Kubernetes{
		true, "app=web,tier in (fe,be)", "status.phase=Running", 500, "eyJydiI6NDJ9", new("0"), 310 * time.Second, 310 * time.Second, true,
	})

	type Prometheus struct {
		Query   string        `qs:"query"`
		Match   []string      `qs:"match[]"`
		Start   time.Time     `qs:"start,unix"`
		End     time.Time     `qs:"end,unix"`
		Step    time.Duration `qs:"step,unit=s"`
		Timeout time.Duration `qs:"timeout,unit=s"`
	}
	start := utc(2023, 11, 14, 22, 13, 20, 781e6)
	binds(t, "prometheus-query-range", Prometheus{
		"sum(rate(http_requests_total[5m])) by (job)", nil, start, start.Add(time.Hour), 15 * time.Second, 90 * time.Second,
	})
	check(t, []row[Prometheus]{{services["prometheus-series"], Prometheus{
		Match: []string{"up", `process_start_time_seconds{job="api",env="prod"}`},
		Start: time.Date(2023, 11, 14, 22, 13, 20, 0, time.FixedZone("", 2*60*60)),
	}, ""}})
}

func TestFrameworkForms(t *testing.T) {
	type Point struct {
		X int `qs:"x"`
		Y int `qs:"y"`
	}
	type Profile struct {
		Token      string     `qs:"gorilla.csrf.Token"`
		Name       string     `qs:"name"`
		Newsletter bool       `qs:"newsletter"`
		Admin      bool       `qs:"admin"`
		Age        *int       `qs:"age"`
		Born       *time.Time `qs:"born"`
		Starts     time.Time  `qs:"starts"`
		Bio        string     `qs:"bio"`
		Tags       []string   `qs:"tags,compact"`
		Save       *Point     `qs:"save"`
	}
	binds(t, "html-form", Profile{
		"Zm9v+YmFy==", "Ada L", true, true, nil, nil, utc(2024, 3, 9, 14, 30, 0, 0), "line1\r\nline2", []string{"go"}, &Point{12, 7},
	})

	type Part struct {
		ID      *int   `qs:"id"`
		Name    string `qs:"name"`
		Qty     int    `qs:"qty"`
		Destroy bool   `qs:"_destroy,alias=DELETE"`
	}
	type Parts struct {
		Items []Part `qs:"items"`
	}
	check(t, []row[Parts]{{
		services["html-index-gaps"], Parts{[]Part{{Name: "bolt", Qty: 2}, {Name: "nut"}, {Name: "washer", Qty: 5}}}, "invalid items[3][qty]",
	}})

	type Order struct {
		Items []Part `qs:"items_attributes"`
		Year  int    `qs:"due(1i)"`
		Month int    `qs:"due(2i)"`
		Day   int    `qs:"due(3i)"`
	}
	type Rails struct {
		Method string `qs:"_method"`
		Token  string `qs:"authenticity_token"`
		Order  Order  `qs:"order"`
		Commit string `qs:"commit"`
	}
	binds(t, "rails-nested", Rails{
		"patch", "kq3+Vx/9Zw==", Order{[]Part{{new(41), "bolt", 0, true}, {Name: "nut"}, {Name: "washer"}}, 2024, 3, 9}, "Update Order",
	})

	type Django struct {
		Token   string `qs:"csrfmiddlewaretoken"`
		Total   int    `qs:"form-TOTAL_FORMS"`
		Initial int    `qs:"form-INITIAL_FORMS"`
		Min     int    `qs:"form-MIN_NUM_FORMS"`
		Max     int    `qs:"form-MAX_NUM_FORMS"`
		Forms   []Part `qs:"form-*-"`
	}
	binds(t, "django-formset", Django{"Q1w2E3r4", 3, 1, 0, 1000, []Part{{new(7), "bolt", 0, true}, {Name: "nut"}, {}}})

	type ASPNET struct {
		Customer Part     `qs:"Customer"`
		Index    []string `qs:"Items.Index"`
		Items    []Part   `qs:"Items"`
		Active   bool     `qs:"IsActive"`
		Token    string   `qs:"__RequestVerificationToken"`
	}
	binds(t, "aspnet-mvc", ASPNET{Part{Name: "Ada"}, []string{"0", "9f1c2d"}, []Part{{Name: "bolt"}, {Name: "nut"}}, true, "CfDJ8abc"})

	type Patch struct {
		Nickname qs.Optional[string]   `qs:"nickname"`
		Age      qs.Optional[int]      `qs:"age"`
		Score    qs.Optional[int]      `qs:"score"`
		Tags     qs.Optional[[]string] `qs:"tags"`
		Email    qs.Optional[string]   `qs:"email"`
	}
	binds(t, "patch", Patch{
		Nickname: qs.Optional[string]{Present: true, Empty: true}, Age: qs.Optional[int]{Present: true, Empty: true},
		Score: qs.Optional[int]{Present: true}, Tags: qs.Optional[[]string]{Present: true, Empty: true},
	})
}

func TestPaymentsAndMessages(t *testing.T) {
	type Product struct {
		Name   string   `qs:"name"`
		Images []string `qs:"images"`
	}
	type Price struct {
		Currency string  `qs:"currency"`
		Amount   int64   `qs:"unit_amount"`
		Product  Product `qs:"product_data"`
	}
	type Line struct {
		Price    *Price `qs:"price_data"`
		Quantity int    `qs:"quantity"`
	}
	type Stripe struct {
		Mode     string            `qs:"mode,oneof=payment|setup"`
		Lines    []Line            `qs:"line_items"`
		Methods  []string          `qs:"payment_method_types"`
		Expand   []string          `qs:"expand"`
		Metadata map[string]string `qs:"metadata"`
		Expires  time.Time         `qs:"expires_at,unix"`
	}
	binds(t, "stripe-checkout", Stripe{
		"payment", []Line{{&Price{"usd", 2000, Product{"T-shirt", []string{"https://shop.example/t.png"}}}, 2}},
		[]string{"card"}, []string{"customer", "payment_intent"},
		map[string]string{"order_id": "6735", "app.version": "1.2", "42": "x", "old": ""}, utc(2023, 11, 14, 23, 13, 20, 0),
	})

	type Twilio struct {
		ToCountry, MessageSid, Body, From, To, FromZip, APIVersion string `qs:""`

		NumMedia int      `qs:""`
		Types    []string `qs:"MediaContentType*"`
		URLs     []string `qs:"MediaUrl*"`
	}
	binds(t, "twilio-mms", Twilio{
		"US", "MM00000000000000000000000000000001", "Hi; 50% off 🎉", "+15555550101", "+15555550102", "", "2010-04-01",
		2, []string{"image/jpeg", "image/png"}, []string{"https://media.example/ME1", "https://media.example/ME2"},
	})

	type Action struct {
		ID    string `json:"action_id"`
		Value string `json:"value"`
	}
	type Interaction struct {
		Type    string            `json:"type"`
		User    map[string]string `json:"user"`
		Actions []Action          `json:"actions"`
	}
	type Slack struct {
		Payload Interaction `qs:"payload,json,required"`
	}
	binds(t, "slack-interactive", Slack{Interaction{"block_actions", map[string]string{"id": "U0001"}, []Action{{"approve", "a&b=1"}}}})

	type Send struct {
		From       string                       `qs:"from"`
		To         []string                     `qs:"to"`
		Subject    string                       `qs:"subject"`
		Tags       []string                     `qs:"o:tag"`
		Tracking   bool                         `qs:"o:tracking"`
		At         time.Time                    `qs:"o:deliverytime"`
		Headers    map[string]string            `qs:"h:*"`
		Variables  map[string]string            `qs:"v:*"`
		Recipients map[string]map[string]string `qs:"recipient-variables,json"`
	}
	sent := utc(2023, 11, 14, 22, 13, 20, 0)
	binds(t, "mailgun-send", Send{
		"Shop <no-reply@shop.example>", []string{"a@x.example", "Doe, Jo <b@x.example>"}, "Hi", []string{"news", "nov"}, true, sent,
		map[string]string{"X-My-Header": "abc", "Reply-To": "help@shop.example"}, map[string]string{"order.id": "42"},
		map[string]map[string]string{"a@x.example": {"n": "Al"}},
	})

	type Inbound struct {
		Recipient   string      `qs:"recipient"`
		From        string      `qs:"from"`
		Body        string      `qs:"body-plain"`
		ID          string      `qs:"Message-Id"`
		Attachments int         `qs:"attachment-count"`
		Headers     [][2]string `qs:"message-headers,json"`
		At          time.Time   `qs:"timestamp,unix"`
		Token       string      `qs:"token"`
		Signature   string      `qs:"signature"`
	}
	binds(t, "mailgun-inbound", Inbound{
		"in@shop.example", "Jo <jo@x.example>", "hello", "<1@x.example>", 0, [][2]string{{"Subject", "Hi"}}, sent, "t0k", "ab12",
	})

	type Member struct {
		ID     string `qs:"id"`
		Email  string `qs:"email"`
		Merges object `qs:"merges"`
		List   string `qs:"list_id"`
	}
	type Mailchimp struct {
		Type string    `qs:"type"`
		At   time.Time `qs:"fired_at"`
		Data Member    `qs:"data"`
	}
	binds(t, "mailchimp-webhook", Mailchimp{"subscribe", sent, Member{"1a2b3c4d5e", "jo+news@x.example", object{
		"FNAME": "Jo", "INTERESTS": "Tea,Coffee", "ADDRESS": object{"city": "Oslo"}, "GROUPINGS": list{object{"name": "Drinks"}},
	}, "9f8e7d6c5b"}})
}

func TestPayPal(t *testing.T) {
	type IPN struct {
		Gross      float64                `qs:"mc_gross"`
		FirstName  string                 `qs:"first_name"`
		Date       time.Time              `qs:"payment_date,layout='15:04:05 Jan 2, 2006 MST'"`
		Status     string                 `qs:"payment_status"`
		Charset    string                 `qs:"charset"`
		Names      []string               `qs:"item_name*"`
		Quantities []int                  `qs:"quantity*"`
		Options    map[int]map[int]string `qs:"option_name*_"`
		Count      int                    `qs:"num_cart_items"`
		Fee        *float64               `qs:"payment_fee"`
		Test       bool                   `qs:"test_ipn"`
		ID         string                 `qs:"txn_id"`
	}
	pacific, err := time.LoadLocation("America/Los_Angeles")
	require.NoError(t, err)
	codec := qs.New(qs.Options{Syntax: parser.Options{Charset: charmap.Windows1252}, Location: pacific})
	checkWith(t, codec.Unmarshal, []row[IPN]{{services["paypal-ipn"], IPN{
		19.95, "Jörg", time.Date(2023, 1, 13, 20, 12, 59, 0, pacific), "Completed", "windows-1252", []string{"Café € card", "Mug"}, []int{1, 2},
		map[int]map[int]string{1: {2: "Colour"}}, 2, nil, true, "1AB23456CD789012E",
	}, ""}})
}

func TestProtocols(t *testing.T) {
	type Filter struct {
		Name  string   `qs:""`
		Value []string `qs:""`
	}
	type Tag struct {
		Key, Value string `qs:""`
	}
	type AWS struct {
		Action, Version, UserName string `qs:""`

		Filters   []Filter `qs:"Filter"`
		Instances []string `qs:"InstanceId"`
		Tags      []Tag    `qs:"Tags.member"`
	}
	binds(t, "aws-ec2-query", AWS{
		Action: "DescribeInstances", Version: "2016-11-15", Instances: []string{"i-0a", "i-0b", "i-0c"},
		Filters: []Filter{{"tag:env", []string{"prod", "stage"}}, {"instance-state-name", []string{"running"}}},
	})
	binds(t, "aws-iam-query", AWS{Action: "TagUser", Version: "2010-05-08", UserName: "jo", Tags: []Tag{{"team", "core"}, {"env", ""}}})

	type OAuth struct {
		Type      string         `qs:"response_type,required,oneof=code"`
		Client    string         `qs:"client_id,required"`
		Redirect  string         `qs:"redirect_uri"`
		Scope     []string       `qs:"scope,space"`
		State     string         `qs:"state"`
		MaxAge    *time.Duration `qs:"max_age,unit=s"`
		Challenge string         `qs:"code_challenge"`
		Method    string         `qs:"code_challenge_method,oneof=S256|plain"`
	}
	binds(t, "oauth2-authorize", OAuth{"code", "web-1", "https://app.example/cb", []string{"openid", "profile", "email"}, "xyz", nil, "E9Melhoa", "S256"})
	checkWith(t, qs.New(qs.Options{Repeats: qs.RejectRepeats}).Unmarshal, []row[OAuth]{
		{services["oauth2-repeated"], OAuth{Type: "code", Client: "web-1", Scope: []string{"openid"}}, "repeated client_id; repeated scope"},
	})
	assert.Equal(t, "repeated client_id", faults(t, qs.Unmarshal(services["oauth2-repeated"], new(OAuth))))

	type OpenID struct {
		Namespace  string            `qs:"openid.ns"`
		Mode       string            `qs:"openid.mode"`
		Claimed    string            `qs:"openid.claimed_id"`
		Extensions map[string]string `qs:"openid.ns.*"`
		Attributes map[string]string `qs:"openid.ax.value"`
		Signed     []string          `qs:"openid.signed,comma"`
		Signature  string            `qs:"openid.sig"`
	}
	binds(t, "openid2", OpenID{
		"http://specs.openid.net/auth/2.0", "id_res", "https://id.example/u/7", map[string]string{"ax": "http://openid.net/srv/ax/1.0"},
		map[string]string{"email": "jo@x.example"}, []string{"mode", "claimed_id", "ns.ax"}, "q+8/Zw==",
	})

	type Announce struct {
		Hash       [20]byte `qs:"info_hash,required"`
		Peer       [20]byte `qs:"peer_id,required"`
		Port       uint16   `qs:"port"`
		Uploaded   int64    `qs:"uploaded"`
		Downloaded int64    `qs:"downloaded"`
		Left       int64    `qs:"left"`
		Compact    bool     `qs:"compact,int"`
		Event      string   `qs:"event,oneof=started|stopped|completed"`
	}
	binds(t, "bittorrent-announce", Announce{
		[20]byte([]byte("\x124Vx\x9A\xBC\xDE\xF1#Eg\x89\xAB\xCD\xEF\x00+ &\xFF")), [20]byte([]byte("-TR4060-abcdefghijkl")),
		51413, 0, 0, 6114656256, true, "started",
	})
}
