package interop

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/gin-gonic/gin"
	"github.com/go-chi/chi/v5"
	"github.com/gofiber/fiber/v3"
	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qs/qs"
	"github.com/qs/qs/qshttp"
)

type request struct {
	Name string            `qs:"name,required"`
	Tags []string          `qs:"tags"`
	Meta map[string]string `qs:"meta"`
}

// A binding is what one handler made of a request's query and of its body.
type binding struct {
	query, body request
	err         error
}

func fromRequest(r *http.Request) (b binding) {
	b.err = errors.Join(qshttp.Query(r, &b.query), qshttp.Form(r, &b.body))
	return b
}

func serve(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

var frameworks = map[string]func(t *testing.T, out chan<- binding) (url string){
	"chi": func(t *testing.T, out chan<- binding) string {
		router := chi.NewRouter()
		router.Post("/", func(_ http.ResponseWriter, r *http.Request) { out <- fromRequest(r) })
		return serve(t, router)
	},
	"gin": func(t *testing.T, out chan<- binding) string {
		gin.SetMode(gin.ReleaseMode)
		router := gin.New()
		router.Use(func(c *gin.Context) { c.PostForm("csrf") }) // spends the body, as such middleware does
		router.POST("/", func(c *gin.Context) { out <- fromRequest(c.Request) })
		return serve(t, router)
	},
	"echo": func(t *testing.T, out chan<- binding) string {
		router := echo.New()
		router.POST("/", func(c echo.Context) error {
			out <- fromRequest(c.Request())
			return nil
		})
		return serve(t, router)
	},
	"fiber": func(t *testing.T, out chan<- binding) string {
		app := fiber.New()
		app.Post("/", func(c fiber.Ctx) error {
			var b binding
			b.err = errors.Join(qs.UnmarshalBytes(c.Request().URI().QueryString(), &b.query), qs.UnmarshalBytes(c.Body(), &b.body))
			out <- b
			return nil
		})
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		require.NoError(t, err)
		go func() { _ = app.Listener(listener, fiber.ListenConfig{DisableStartupMessage: true}) }()
		t.Cleanup(func() { assert.NoError(t, app.Shutdown()) })
		return "http://" + listener.Addr().String()
	},
}

// The results are read after all the requests, by when fiber has reused its buffers.
func TestFrameworks(t *testing.T) {
	for name, start := range frameworks {
		t.Run(name, func(t *testing.T) {
			const count = 10
			bindings := make(chan binding, count)
			url := start(t, bindings)
			for i := range count {
				pairs := fmt.Sprintf("name=n%d&tags[]=a+%[1]d&tags[]=b&meta[k%[1]d]=v", i)
				response, err := http.Post(url+"/?"+pairs, "application/x-www-form-urlencoded", strings.NewReader(pairs))
				require.NoError(t, err)
				require.NoError(t, response.Body.Close())
			}
			http.DefaultClient.CloseIdleConnections()
			require.Len(t, bindings, count)
			for i := range count {
				want := request{fmt.Sprint("n", i), []string{fmt.Sprint("a ", i), "b"}, map[string]string{fmt.Sprint("k", i): "v"}}
				assert.Equal(t, binding{query: want, body: want}, <-bindings)
			}
		})
	}
}
