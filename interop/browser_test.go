package interop

import (
	"bufio"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/japanese"

	"github.com/qs/qs/qshttp"
)

func newBrowser(t *testing.T) context.Context {
	t.Helper()
	path, err := exec.LookPath("chromium")
	need(t, "chromium on PATH", err)
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // as root, Chromium does not start with it
		chromedp.Flag("disable-background-networking", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-sync", true), chromedp.Flag("disable-quic", true), chromedp.WindowSize(900, 700))
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return ctx
}

// serveExample starts examples/form on a free port, and returns its URL.
func serveExample(t *testing.T) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "form")
	run(t, "..", nil, "go", "build", "-o", program, "./examples/form")
	server := exec.CommandContext(t.Context(), program, "-addr", "127.0.0.1:0")
	log, err := server.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() })
	line, err := bufio.NewReader(log).ReadString('\n')
	require.NoError(t, err)
	_, url, _ := strings.Cut(strings.TrimSpace(line), "listening on ")
	return url
}

func input(name string) string { return fmt.Sprintf("[name=%q]", name) }

func read[T any](t *testing.T, browser context.Context, action chromedp.Action[T]) T {
	t.Helper()
	result, err := chromedp.Run(browser, action)
	require.NoError(t, err)
	return result
}

func TestOrderForm(t *testing.T) {
	browser, drawing := newBrowser(t), filepath.Join(t.TempDir(), "plan é.txt")
	require.NoError(t, os.WriteFile(drawing, []byte("12345"), 0o600))

	require.NoError(t, chromedp.Do(browser,
		chromedp.Navigate(serveExample(t)),
		chromedp.SendKeys(input("name"), `Zoë "<b>" & Co`),
		chromedp.Click(input("express")),
		chromedp.Evaluate[chromedp.Void](`for (const i of [0, 2]) extras.options[i].selected = true`),
		chromedp.SendKeys(input("items[0][sku]"), "bolt"),
		chromedp.SendKeys(input("items[0][qty]"), "2"),
		chromedp.SendKeys(input("items[2][sku]"), "nut"),
		chromedp.SendKeys(input("items[2][qty]"), "many"),
		chromedp.Click(input("items[2][gift]")),
		chromedp.Click("button"),
		chromedp.WaitVisible("#summary"),
	))
	messages := read(t, browser, chromedp.Evaluate[[]string](
		`[...document.querySelectorAll("span.error")].map(e => e.previousElementSibling.name + " " + e.textContent)`))
	kept := read(t, browser, chromedp.Evaluate[[]string](
		`[...new FormData(document.forms[0])].filter(([, v]) => v.length).map(([k, v]) => k + "=" + v)`))
	screenshot := read(t, browser, chromedp.CaptureScreenshot())
	require.NoError(t, os.WriteFile(filepath.Join(t.ArtifactDir(), "form.png"), screenshot, 0o600))
	assert.Equal(t, []string{"deliver is required", "items[2][qty] must be a whole number"}, messages)
	assert.Equal(t, []string{
		`name=Zoë "<b>" & Co`, "express=on", "extras=card", "extras=insurance",
		"items[0][sku]=bolt", "items[0][qty]=2", "items[2][sku]=nut", "items[2][gift]=on",
	}, kept)

	require.NoError(t, chromedp.Do(browser,
		chromedp.SetValue(input("deliver"), "2031-03-09"),
		chromedp.SendKeys(input("items[2][qty]"), "12"),
		chromedp.SetUploadFiles(input("drawing"), []string{drawing}),
		chromedp.Click("button"),
	))
	receipt := read(t, browser, chromedp.Text("#receipt"))
	assert.Equal(t, "On 9 March 2031, express\n2 × bolt\n12 × nut, as a gift\nWith card\nWith insurance\nplan é.txt, 5 bytes", receipt)
}

func TestShiftJISPage(t *testing.T) {
	type submission struct {
		Q    string            `qs:"q"`
		Meta map[string]string `qs:"meta"`
	}
	browser := newBrowser(t)
	// The second byte of 表 is a backslash, that of ー a '[' and that of ゾ a ']'.
	for _, attributes := range []string{`method="get"`, `method="post"`, `method="post" enctype="multipart/form-data"`} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			page := `<form action="/sent" ` + attributes + `><input name="q"><input name="meta[データゾ]" value="ｶﾅ">` +
				`<input type="hidden" name="_charset_"><button>送信</button></form>`
			if r.URL.Path == "/sent" {
				bind := map[string]func(*http.Request, any) error{"GET": qshttp.Query, "POST": qshttp.Form}[r.Method]
				var got submission
				err := bind(r, &got)
				page = fmt.Sprintf(`<p id="result">%v %v`, got, err == nil)
			}
			w.Header().Set("Content-Type", "text/html; charset=Shift_JIS")
			_, _ = japanese.ShiftJIS.NewEncoder().Writer(w).Write([]byte(page))
		}))
		require.NoError(t, chromedp.Do(browser,
			chromedp.Navigate(server.URL), chromedp.SetValue(input("q"), "日本語 表"), chromedp.Click("button")))
		result := read(t, browser, chromedp.Text("#result"))
		assert.Equal(t, "{日本語 表 map[データゾ:ｶﾅ]} true", result, attributes)
		server.CloseClientConnections()
		server.Close()
	}
}
