import assert from "node:assert/strict";
import { assertSurvivesCuts, contractOf, systemOf } from "../go/support.ts";
import { factsOf, linked } from "../structure/support.ts";

const DJANGO = String.raw`
--- manage.py
--- site/settings.py
ROOT_URLCONF = "site.urls"
BASE = "v1"
REST_FRAMEWORK = {"DEFAULT_PERMISSION_CLASSES": ["shop.IsStaff"]}
--- site/urls.py
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.urls import include, path, re_path
from rest_framework import routers
from books import views
router = routers.DefaultRouter()
router.register(r"books", views.Books, basename="book")
urlpatterns = [
    path(f"{settings.BASE}/", include([path("shop/", include("books.urls"))])),
    re_path(r"^old/(?P<year>(19|20)\d{2})/([\w-]+)\.html$", login_required(views.archive)),
] + [path("api/", include(router.urls))]
urlpatterns += [path("one/<int:pk>", views.Books.as_view({"get": "retrieve"}))]
if settings.DEBUG:
    urlpatterns.append(path("files/<path:name>", views.download))
--- books/urls.py
from django.urls import path
from .views import *
app_name = "books"
urlpatterns = [path("", Shelf.as_view(), name="shelf"), path("new/", Adding.as_view())]
--- lost/urls.py
from django.urls import path
from books.views import download
urlpatterns = [path("lost/", download)]
--- books/views.py
from django.views import generic
from rest_framework import generics, serializers, viewsets
from rest_framework.decorators import action, api_view
from rest_framework.permissions import IsAdminUser
class BookSerializer(serializers.Serializer): pass
class Books(viewsets.ReadOnlyModelViewSet):
    serializer_class = BookSerializer
    permission_classes = [IsAdminUser]
    def retrieve(self, request, pk): pass
    @action(detail=True, methods=["post"], url_path="lend-out")
    def lend(self, request, pk):
        BookSerializer(data=request.data)
class Shelf(generic.ListView):
    def post(self, request): pass
class Adding(generics.CreateAPIView):
    def create(self, request): pass
def archive(request, year): pass
@api_view(["PUT"])
def download(request, name): pass
`;

Deno.test("Django's URLs go through includes, regular expressions, class views and routers", async () => {
  const system = await systemOf(DJANGO);
  assert.deepEqual(factsOf(system, "http", "provides"), [
    "/api/books GET Books",
    "/api/books/{pk} GET Books.retrieve",
    "/api/books/{pk}/lend-out POST Books.lend",
    "/files/{*name} PUT views.download",
    "/lost PUT views.download?",
    "/old/{year}/{id}.html views.archive",
    "/one/{pk} GET Books.retrieve",
    "/v1/shop GET Shelf",
    "/v1/shop POST Shelf.post",
    "/v1/shop/new POST Adding.create",
  ]);
  assert.deepEqual(contractOf(system, "lend"), { guards: ["IsAdminUser"], request: ["BookSerializer"], response: [] });
  assert.deepEqual(contractOf(system, "retrieve").response, ["BookSerializer"]);
  assert.deepEqual(contractOf(system, "create").guards, ['"shop.IsStaff"']);
  assert.deepEqual(contractOf(system, "archive").guards, ["login_required"]);
});

const FASTAPI = `
--- app/config.py
from pydantic_settings import BaseSettings
class Settings(BaseSettings):
    API: str = "/api"
def get_settings():
    return Settings()
settings = get_settings()
--- app/orders.py
from typing import Annotated
from fastapi import APIRouter, Depends
class User: pass
class Form: pass
class Order: pass
class Page: pass
def current() -> User: ...
def audit(): pass
Current = Annotated[User, Depends(current)]
router = APIRouter(prefix="/orders", dependencies=[Depends(audit)])
other = APIRouter()
unused = APIRouter()
@router.post("/{id}", response_model=Page[Order])
def save(id: int, form: Form, user: Current, again: Annotated[User, Depends(current)]): pass
@other.api_route("/{name:path}", methods=["GET", "HEAD"])
def download(name): pass
@unused.get("/lost")
def lost(): pass
def health(): pass
--- app/main.py
import httpx
from fastapi import FastAPI
from app import orders
from app.config import settings
ROUTERS = [{"router": orders.router, "prefix": "/v1"}, {"router": orders.other, "prefix": "/files"}]
def register(api):
    for each in ROUTERS:
        api.include_router(each.get("router"), prefix=each["prefix"])
def create():
    app, inner = FastAPI(), FastAPI()
    register(inner)
    app.mount(settings.API, inner)
    app.add_api_route("/health", orders.health)
async def client(id):
    async with httpx.AsyncClient(base_url="http://localhost/api") as http:
        await http.post("/v1/orders/%s" % id)
`;

Deno.test("FastAPI's routes have the prefixes of mounts, settings and tables of routers", async () => {
  const system = await systemOf(FASTAPI);
  assert.deepEqual(factsOf(system, "http", "provides"), [
    "/api/files/{*name} GET orders.download",
    "/api/files/{*name} HEAD orders.download",
    "/api/v1/orders/{id} POST orders.save",
    "/health GET orders.health",
    "/lost GET orders.lost?",
  ]);
  assert.deepEqual(contractOf(system, "save"), {
    guards: ["Depends(audit)", "Depends(current)"],
    request: ["Form"],
    response: ["Page", "Order"],
  });
  assert.deepEqual(linked(system, "client", "requests"), ["orders.save"]);
});

const FLASK = `
--- app/__init__.py
from flask import Flask
def create():
    app = Flask(__name__)
    from .auth import bp as auth
    from .auth import rest
    app.register_blueprint(auth, url_prefix="/login")
    app.register_blueprint(rest)
    @app.route("/")
    def home(): pass
--- app/auth.py
from flask import Blueprint
from flask.views import MethodView
from flask_restx import Api, Namespace, Resource
from flask_login import login_required
bp = Blueprint("auth", __name__, url_prefix="/auth")
child = Blueprint("child", __name__, url_prefix="/child")
bp.register_blueprint(child)
@child.route("/<int(min=1):id>", methods=("POST",))
@login_required
def leave(id): pass
class Keys(MethodView):
    def delete(self): pass
bp.add_url_rule("/keys", view_func=Keys.as_view("keys"))
rest = Blueprint("rest", __name__, url_prefix="/rest")
api = Api(rest)
class Todo(Resource):
    def get(self): pass
api.add_resource(Todo, "/todo", "/todos")
ns = Namespace("cats")
api.add_namespace(ns)
@ns.route("/<id>")
class Cat(Resource):
    def put(self, id): pass
`;

Deno.test("Flask's routes go through blueprints, method views and resources", async () => {
  const system = await systemOf(FLASK);
  assert.deepEqual(factsOf(system, "http", "provides"), [
    "/ GET app.create.home",
    "/login/child/{id} POST auth.leave",
    "/login/keys DELETE Keys.delete",
    "/rest/cats/{id} PUT Cat.put",
    "/rest/todo GET Todo.get",
    "/rest/todos GET Todo.get",
  ]);
  assert.deepEqual(contractOf(system, "leave").guards, ["login_required"]);
});

Deno.test("a Python gRPC stub reaches its servicer", async () => {
  const system = await systemOf(`
--- rpc.py
import stock_pb2_grpc
class Stock(stock_pb2_grpc.StockServicer):
    def Reserve(self, request, context): pass
class Client:
    def __init__(self, channel):
        self.stub = stock_pb2_grpc.StockStub(channel)
    def take(self):
        self.stub.Reserve(None)
`);
  assert.deepEqual(linked(system, "take", "invokes"), ["Stock.Reserve"]);
});

Deno.test("half-written Python routes fail no framework", () => assertSurvivesCuts(DJANGO, FASTAPI, FLASK));

Deno.test("a template reaches a view set's action by its `url_name`, or else by the method's name", async () => {
  const system = await systemOf(`
--- site/settings.py
ROOT_URLCONF = "site.urls"
--- site/urls.py
from rest_framework import routers, viewsets
from rest_framework.decorators import action
class Books(viewsets.ViewSet):
    @action(detail=False, url_path="lend-out", url_name="borrow")
    def lend(self, request): pass
    @action(detail=False)
    def give_back(self, request): pass
router = routers.DefaultRouter()
router.register("books", Books, basename="book")
urlpatterns = router.urls
--- site/templates/shelf.html
<a href="{% url 'book-borrow' %}">Borrow</a>
<a href="{% url 'book-give-back' %}">Return</a>
`);
  assert.deepEqual(linked(system, "shelf", "requests"), ["Books.give_back", "Books.lend"]);
});

Deno.test("`call_command` calls the management command of that name", async () => {
  const command = (name: string) =>
    `--- books/management/commands/${name}.py
from django.core.management.base import BaseCommand
class Command(BaseCommand):
    def handle(self, *args, **options): pass
`;
  const system = await systemOf(`${command("remind")}${command("purge")}--- books/jobs.py
from django.core.management import call_command
def nightly():
    call_command("remind", days=3)
    call_command("migrate")
`);
  const called = system.find("nightly").flatMap((id) => system.callees(id));
  assert.deepEqual(called.map(({ to }) => `${system.pathOf(to)} ${system.nameOf(to)}`), [
    "repos/shop/books/management/commands/remind.py handle",
  ]);
});
