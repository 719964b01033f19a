import assert from "node:assert/strict";
import { factsOf, linked } from "../structure/support.ts";
import { assertSurvivesCuts, contractOf, goSystem } from "./support.ts";

const GIN = `
--- config.yaml
system:
  base-path: /shop
--- main.go
package main
import (
	"github.com/gin-gonic/gin"
	"github.com/spf13/viper"
)
type Config struct { System struct { Base string \`mapstructure:"base-path"\` } }
var config Config
var mounts = make([]func(*gin.RouterGroup), 0)
type Server struct{ admin *gin.RouterGroup }
type Form struct{}
type Order struct{}
type Reply struct{ Data any }
type Api struct{}
func init() { mounts = append(mounts, mountOrders) }
func main() {
	viper.Unmarshal(&config)
	engine := gin.Default()
	root := engine.Group(config.System.Base)
	root.GET("/ping", func(c *gin.Context) { c.Request.Header.Add("a", "b"); audit() })
	v1 := root.Group("v1")
	v1.Use(gin.Recovery(), Auth()).Use(Role("user"))
	for _, mount := range mounts { mount(v1) }
	(&Server{admin: root.Group("/admin", Role("admin"))}).routes()
}
func mountOrders(g *gin.RouterGroup) {
	api := Api{}
	g.POST("orders/:id", Limit(), api.Save)
	g.Handle("PUT", "/files/*name", append(Limits(), wrap(upload))...)
}
func (s *Server) routes() {
	for _, r := range []struct{ method, path string; handler gin.HandlerFunc }{{"GET", "/a", first}, {"DELETE", "/b", second()}} {
		s.admin.Handle(r.method, r.path, r.handler)
	}
}
func orphan(g *gin.RouterGroup) { g.Any("/lost", audit) }
func (Api) Save(c *gin.Context) { var form Form; c.ShouldBindJSON(&form); Ok(c, Order{}) }
func Ok(c *gin.Context, data any) { c.JSON(200, Reply{data}) }
func wrap(h func(*gin.Context)) gin.HandlerFunc { return func(c *gin.Context) { h(c) } }
func upload(c *gin.Context) {}
func first(c *gin.Context) {}
func second() gin.HandlerFunc { return func(c *gin.Context) {} }
func audit() {}
func Auth() gin.HandlerFunc { return nil }
func Limits() []gin.HandlerFunc { return []gin.HandlerFunc{first} }
func Limit() gin.HandlerFunc { return nil }
func Role(name string) gin.HandlerFunc { return nil }
`;

Deno.test("a Gin route has the prefixes and guards of groups passed through fields, lists and settings", async () => {
  const system = await goSystem(GIN);
  assert.deepEqual(factsOf(system, "http", "provides"), [
    "/lost main.audit?",
    "/shop/admin/a GET main.first",
    "/shop/admin/b DELETE main.second",
    "/shop/ping GET main.main.GET /ping",
    "/shop/v1/files/{*name} PUT main.upload",
    "/shop/v1/orders/{id} POST Api.Save",
  ]);
  assert.deepEqual(contractOf(system, "Save"), {
    guards: ["Auth()", 'Role("user")', "Limit()"],
    request: ["Form"],
    response: ["Reply", "Order"],
  });
  assert.deepEqual(contractOf(system, "first").guards, ['Role("admin")']);
  assert.deepEqual(linked(system, "GET /ping", "calls"), ["main.audit"]);
});

const OTHERS = `
--- main.go
package main
import (
	"net/http"
	"github.com/go-chi/chi/v5"
	"github.com/gorilla/mux"
	"github.com/labstack/echo/v4"
	"github.com/gofiber/fiber/v2"
	"github.com/go-resty/resty/v2"
	"fmt"
)
type Files struct{}
func (Files) ServeHTTP(w http.ResponseWriter, r *http.Request) {}
func h() {}
func guard() {}
func standard() {
	inner := http.NewServeMux()
	inner.HandleFunc("GET /items/{id}/{$}", h)
	http.Handle("/std/", http.StripPrefix("/std", inner))
	http.Handle("example.com/files/{path...}", Files{})
}
func withChi() {
	r := chi.NewRouter()
	r.Route("/chi", func(r chi.Router) { r.With(guard).Get("/{id:[0-9]+}", h); r.Route("/more", more) })
	r.Mount("/sub", sub())
}
func more(r chi.Router) { r.Post("/", h) }
func sub() http.Handler { r := chi.NewRouter(); r.Method("PUT", "/x", http.HandlerFunc(h)); return r }
func withMux() {
	s := mux.NewRouter().PathPrefix("/mux").Subrouter()
	s.HandleFunc("/a", h).Methods(http.MethodPost, "PUT")
	s.Path("/b").Methods("GET").HandlerFunc(h)
}
func withEcho() { echo.New().Group("/echo").GET("/:id", h, guard) }
func withFiber(app *fiber.App) { app.Group("/fiber").Get("/:name?", guard, h) }
func send(method, path string) { http.NewRequest(method, "http://localhost"+path, nil) }
func client(id int) {
	send(http.MethodPut, "/sub/x")
	http.Get(fmt.Sprintf("http://localhost/echo/%d", id))
	resty.New().SetBaseURL("http://localhost/mux").R().Post("/a")
}
`;

Deno.test("net/http, chi, gorilla/mux, Echo and Fiber state routes, and Go's clients request them", async () => {
  const system = await goSystem(OTHERS);
  assert.deepEqual(factsOf(system, "http", "provides"), [
    "/chi/more POST main.h",
    "/chi/{id} GET main.h",
    "/echo/{id} GET main.h",
    "/fiber/{name?} GET main.h",
    "/files/{*path} Files.ServeHTTP",
    "/mux/a POST main.h",
    "/mux/a PUT main.h",
    "/mux/b GET main.h",
    "/std/items/{id} GET main.h",
    "/sub/x PUT main.h",
  ]);
  assert.deepEqual(factsOf(system, "http", "consumes"), [
    "http://localhost/echo/{} GET main.client",
    "http://localhost/mux/a POST main.client",
    "http://localhost/sub/x PUT main.client",
  ]);
});

const GOFRAME = `
--- api/v1/user.go
package v1
import "github.com/gogf/gf/v2/frame/g"
type ListReq struct { g.Meta \`path:"/user/list" method:"get,post" summary:"用户列表"\` }
type ListRes struct{}
--- controller/user.go
package controller
import ("context"; "shop/api/v1"; "github.com/gogf/gf/v2/net/ghttp")
type IUser interface { List(ctx context.Context, req *v1.ListReq) (*v1.ListRes, error) }
type V1 struct{}
func NewV1() IUser { return &V1{} }
func (c *V1) List(ctx context.Context, req *v1.ListReq) (*v1.ListRes, error) { return nil, nil }
var Legacy = legacy{}
type legacy struct{}
func (legacy) SignIn(r *ghttp.Request) {}
func Ping(r *ghttp.Request) {}
--- main.go
package main
import ("shop/controller"; "github.com/gogf/gf/v2/frame/g"; "github.com/gogf/gf/v2/net/ghttp")
func auth(r *ghttp.Request) {}
func main() {
	s := g.Server()
	s.BindHandler("POST:/ping", controller.Ping)
	s.Group("/api", func(group *ghttp.RouterGroup) {
		group.ALL("/old", controller.Legacy)
		group.Group("/v1", func(group *ghttp.RouterGroup) {
			group.Middleware(auth)
			group.Bind(controller.NewV1())
		})
	})
}
`;

Deno.test("GoFrame binds controllers to groups, by their request types or their methods' names", async () => {
  const system = await goSystem(GOFRAME);
  assert.deepEqual(factsOf(system, "http", "provides"), [
    "/api/old/sign-in legacy.SignIn",
    "/api/v1/user/list GET V1.List",
    "/api/v1/user/list POST V1.List",
    "/ping POST controller.Ping",
  ]);
  assert.deepEqual(contractOf(system, "List"), { guards: ["auth"], request: ["ListReq"], response: ["ListRes"] });
});

const SERVICES = `
--- routes.go
package main
import ("net/http"; "github.com/zeromicro/go-zero/rest")
func register(server *rest.Server) {
	server.AddRoutes(
		rest.WithMiddlewares([]rest.Middleware{check}, []rest.Route{{Method: http.MethodGet, Path: "/:id", Handler: show(1)}}...),
		rest.WithPrefix("/stock/v1"),
	)
}
func check() {}
func show(n int) http.HandlerFunc { return func(w http.ResponseWriter, r *http.Request) {} }
--- rpc.go
package main
import ("context"; "google.golang.org/grpc"; pb "example.com/protos/stock"; khttp "github.com/go-kratos/kratos/v2/transport/http")
type stock struct{ pb.UnimplementedStockServer }
func (s *stock) Reserve(ctx context.Context, in *pb.Req) (*pb.Res, error) { return nil, nil }
func (s *stock) helper(ctx context.Context) {}
func reserve(conn *grpc.ClientConn) { pb.NewStockClient(conn).Reserve(nil, nil) }
func RegisterStockHTTPServer(s *khttp.Server, srv any) { s.Route("/").POST("/v1/reserve", _Stock_Reserve0_HTTP_Handler(srv)) }
`;

Deno.test("go-zero's generated routes, gRPC without its generated code, and Kratos reach their handlers", async () => {
  const system = await goSystem(SERVICES);
  assert.deepEqual(factsOf(system, "http", "provides"), [
    "/stock/v1/{id} GET main.show",
    "/v1/reserve POST stock.Reserve",
  ]);
  assert.deepEqual(contractOf(system, "show").guards, ["check"]);
  assert.deepEqual(factsOf(system, "rpc", "provides"), ["Stock.Reserve stock.Reserve"]);
  assert.deepEqual(linked(system, "reserve", "invokes"), ["stock.Reserve"]);
});

Deno.test("half-written Go routes fail no framework", () =>
  assertSurvivesCuts(...[GIN, OTHERS, GOFRAME, SERVICES].map((text) => `--- go.mod\nmodule shop\n${text}`)));
