// Package client talks to one Vault, keeping to the API that OpenBao shares. It holds one token for all callers,
// bounds their request rate, and while Vault is down answers for it without asking.
package client

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	vaultapi "github.com/hashicorp/vault/api"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"golang.org/x/time/rate"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
)

// requestTimeout allows for making an RSA key on a busy server.
const requestTimeout = 30 * time.Second

var requests = promauto.With(metrics.Registry).NewCounterVec(prometheus.CounterOpts{
	Name: "purser_vault_requests_total",
	Help: "Requests to Vault by connection, method and HTTP status, which is 0 without an answer.",
}, []string{"connection", "method", "code"})

// Config describes a connection.
type Config struct {
	// Name labels the metrics.
	Name      string
	Address   string
	Namespace string
	// CA replaces the system's roots if it is set.
	CA                []byte
	RequestsPerSecond int
	// Token is used unless Login is set. Without either, the client can only be probed and make others with As.
	Token string
	Login *Login
	// Tripped is called when a request finds that Vault is down, sealed or has dropped the login. All requests then
	// fail at once until Probe succeeds. Without it, each request tries for itself.
	Tripped func()
}

// Client is one identity's use of a Vault. It is safe for concurrent use.
type Client struct {
	*server
	// login is nil if the identity is the configured token.
	login *Login
	// guest is set for a client from As. That its login fails says nothing about the others.
	guest bool

	sessionMu sync.Mutex
	session   session
	mounts    mountCache
}

// server is what all identities on one connection share.
type server struct {
	config    Config
	api       *vaultapi.Client
	transport *http.Transport
	limiter   *rate.Limiter
	down      atomic.Pointer[Error]
	lastWrite lastWrite
	// served is when Vault last served a request that only an unsealed one does.
	served atomic.Pointer[time.Time]
}

// New makes a client without contacting Vault.
func New(config Config) (*Client, error) {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = 16
	if config.CA != nil {
		roots := x509.NewCertPool()
		if !roots.AppendCertsFromPEM(config.CA) {
			return nil, errors.New("the CA holds no certificate in PEM")
		}
		transport.TLSClientConfig = &tls.Config{RootCAs: roots, MinVersion: tls.VersionTLS12}
	}
	// No retries: a rotation that is sent twice happens twice. The library follows a standby's redirect itself.
	api, err := vaultapi.NewClient(&vaultapi.Config{Address: config.Address, MaxRetries: 0, HttpClient: &http.Client{
		Transport: transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}})
	if err != nil {
		return nil, fmt.Errorf("the address %q is not usable: %w", config.Address, err)
	}
	// The library takes a token, a namespace and headers from the environment.
	api.ClearToken()
	api.SetHeaders(http.Header{vaultapi.RequestHeaderName: {"true"}})

	limit := rate.Inf
	if config.RequestsPerSecond > 0 {
		limit = rate.Limit(config.RequestsPerSecond)
	}
	shared := &server{config: config, api: api, transport: transport, limiter: rate.NewLimiter(limit, config.RequestsPerSecond)}
	return &Client{server: shared, login: config.Login}, nil
}

// As returns a client that logs in as someone else, within the same rate limit and breaker.
func (c *Client) As(login *Login) *Client {
	return &Client{server: c.server, login: login, guest: true}
}

// Close frees the idle connections.
func (c *Client) Close() { c.transport.CloseIdleConnections() }

// call is one request. A list is a GET with list=true.
type call struct {
	method, path string
	query        url.Values
	body         any
	token        string
	namespace    string
	// probing lets a request log in although the breaker is open.
	probing bool
}

// reply is the envelope of Vault's answers.
type reply[T any] struct {
	Data T `json:"data"`
}

// get returns the data at path, or nil if there is none.
func get[T any](ctx context.Context, c *Client, path string) (*T, error) {
	var answer reply[*T]
	err := c.do(ctx, call{method: http.MethodGet, path: path}, &answer)
	if ClassOf(err) == NotFound {
		return nil, nil
	}
	return answer.Data, err
}

func (c *Client) list(ctx context.Context, path string) ([]string, error) {
	var answer reply[struct {
		Keys []string `json:"keys"`
	}]
	err := c.do(ctx, call{method: http.MethodGet, path: path, query: url.Values{"list": {"true"}}}, &answer)
	if ClassOf(err) == NotFound {
		return nil, nil
	}
	return answer.Data.Keys, err
}

func (c *Client) put(ctx context.Context, path string, body any) error {
	return c.do(ctx, call{method: http.MethodPut, path: path, body: body}, nil)
}

// post is put for an answer with data.
func post[T any](ctx context.Context, c *Client, path string, body any) (T, error) {
	var answer reply[T]
	err := c.do(ctx, call{method: http.MethodPut, path: path, body: body}, &answer)
	return answer.Data, err
}

func (c *Client) delete(ctx context.Context, path string) error {
	return c.do(ctx, call{method: http.MethodDelete, path: path}, nil)
}

// do sends a request with the shared token, through the breaker.
func (c *Client) do(ctx context.Context, request call, answer any) error {
	if down := c.down.Load(); c.shares(down) {
		return down
	}
	err := c.authenticated(ctx, request, answer)
	if err == nil {
		c.served.Store(new(time.Now()))
	}
	c.trip(err)
	return err
}

// IsServing reports whether Vault has served a request just now, which is better proof than its health check.
func (c *Client) IsServing() bool {
	const justNow = 2 * time.Second
	served := c.served.Load()
	return served != nil && time.Since(*served) < justNow
}

// shares reports whether an error, which may be nil, is one that this client has in common with all others.
func (c *Client) shares(e *Error) bool {
	return e != nil && e.affectsAll() && (!c.guest || e.Class != LoginFailed)
}

// trip opens the breaker if err would meet every other request too.
func (c *Client) trip(err error) {
	if e, _ := errors.AsType[*Error](err); c.shares(e) && c.config.Tripped != nil && c.down.Swap(e) == nil {
		c.config.Tripped()
	}
}

// send sends a request as it is.
func (c *Client) send(ctx context.Context, request call, answer any) error {
	if err := c.limiter.Wait(ctx); err != nil {
		return fmt.Errorf("waiting for the connection's requestsPerSecond: %w", err)
	}
	attempt, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	response, err := c.awaitStandby(attempt, request)
	status := 0
	if response != nil {
		defer response.Body.Close()
		status = response.StatusCode
	}
	requests.WithLabelValues(c.config.Name, request.method, strconv.Itoa(status)).Inc()
	if ctx.Err() != nil {
		// The caller gave up, which says nothing about Vault.
		return ctx.Err()
	}
	if err == nil && status >= http.StatusMultipleChoices {
		err = &vaultapi.ResponseError{StatusCode: status}
	}
	if err != nil {
		return classify(c.config.Address, request.method+" "+request.path, err)
	}
	if answer != nil && status != http.StatusNoContent && json.NewDecoder(response.Body).Decode(answer) != nil {
		return &Error{
			Internal,
			fmt.Sprintf("the answer of %s to %s %s is not what Vault sends; check the address", c.config.Address, request.method, request.path),
		}
	}
	_, _ = io.Copy(io.Discard, response.Body)
	return nil
}

func (c *Client) roundTrip(ctx context.Context, request call) (*vaultapi.Response, error) {
	setToken := func(r *vaultapi.Request) { r.ClientToken = request.token }
	logical := c.api.WithNamespace(request.namespace).WithRequestCallbacks(setToken, c.lastWrite.require).Logical()
	switch request.method {
	case http.MethodGet:
		return logical.ReadRawWithDataWithContext(ctx, request.path, request.query)
	case http.MethodDelete:
		return logical.DeleteRawWithContext(ctx, request.path)
	}
	body, err := json.Marshal(request.body)
	if err != nil {
		return nil, err
	}
	return logical.WriteRawWithContext(ctx, request.path, body)
}
