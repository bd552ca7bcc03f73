package main

import (
	"fmt"
	"math/rand/v2"
	"net/url"
)

// untuned returns inputs that are there to be timed and not profiled, so that
// they show what a stranger can expect. Move one to workloads before tuning to it.
func untuned() []workload {
	r := rand.New(rand.NewPCG(13, 13))
	const issues = "state=open&labels=bug&labels=good+first+issue&assignee=octocat&milestone=12&since=2024-05-01T00%3A00%3A00Z" +
		"&sort=updated&direction=desc&page=4&per_page=100"
	sorted, _ := url.ParseQuery(issues)
	guests := repeat(4, func(i int) string {
		return fmt.Sprintf("guests%%5B%d%%5D%%5Bname%%5D=Guest+%[1]d&guests%%5B%[1]d%%5D%%5Bage%%5D=%d&guests%%5B%[1]d%%5D%%5Bvegan%%5D=%[3]t", i, r.IntN(80), i == 2)
	})
	uuids := repeat(25, func(int) string {
		return fmt.Sprintf("id=%08x-%04x-4%03x-a%03x-%012x", r.Uint32(), r.IntN(1<<16), r.IntN(1<<12), r.IntN(1<<12), r.Int64N(1<<48))
	})
	return append([]workload{
		load[tokenRequest]("OAuth token", "grant_type=authorization_code&code=4%2F0AY0e-g7Xk2Lm9Qp&redirect_uri=https%3A%2F%2Fclient.example%2Fcallback"+
			"&client_id=s6BhdRkqt3&code_verifier=dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk"),
		load[objectList]("object listing", "list-type=2&delimiter=%2F&encoding-type=url&max-keys=1000&prefix=photos%2F2024%2F&fetch-owner=true"),
		load[issueList]("issue list", issues),
		load[issueList]("issue list, keys sorted", sorted.Encode()),
		load[route]("route", "from.lat=59.913868&from.lng=10.752245&to.lat=-33.868820&to.lng=151.209296&mode=transit&avoid=tolls&avoid=ferries&departure_time=1714557600"),
		load[payment]("payment notice", "mc_gross=19.95&protection_eligibility=Eligible&payer_id=LPLWNMTBWMFAY&tax=0.00&payment_date=20%3A12%3A59+Jan+13%2C+2024+PST"+
			"&payment_status=Completed&charset=UTF-8&mc_fee=0.88&notify_version=3.9&quantity=1&payer_email=buyer%40example.test&txn_id=61E67681CH3238416"+
			"&payment_type=instant&item_name=Garden+hose&mc_currency=USD&residence_country=US&shipping=0.00"),
		load[booking]("booking", "hotel=4471&nights=3&"+join(guests...)+"&extras%5Bparking%5D=true&extras%5Bspa%5D=false&note=Late+arrival%2C+after+22%3A00"),
		load[lookup]("25 UUIDs", join(uuids...)+"&fields=name,owner"),
		load[bookSearch]("search in Japanese", "q="+url.QueryEscape("吾輩は猫である 初版")+"&lang=ja&page=2&size=20"),
	}, clientQueries(3)...)
}
