import assert from "node:assert/strict";
import { assertSurvivesCuts, systemOf } from "../go/support.ts";
import { factsOf, linked } from "../structure/support.ts";

const DJANGO = `
--- manage.py
--- shop/models.py
from django.db import models
from django.db.models import Q
from django.db.models.signals import post_save
from django.dispatch import receiver
from rest_framework import serializers
class Stamped(models.Model):
    made = models.DateField(db_column="made_on")
    class Meta:
        abstract = True
class Buyer(models.Model):
    city = models.CharField()
    class Meta:
        db_table = "buyers"
class OrderSet(models.QuerySet):
    def paid(self):
        return self.filter(state=1)
class Order(Stamped):
    buyer = models.ForeignKey("shop.Buyer", related_name="orders")
    state = models.IntegerField()
    fans = models.ManyToManyField(Buyer)
    objects = OrderSet.as_manager()
class OrderSerializer(serializers.ModelSerializer):
    class Meta:
        model = Order
        fields = ["state"]
@receiver(post_save, sender=Order)
def notify(sender): pass
def search():
    return Order.objects.filter(Q(buyer__city="a") | Q(made__gt=1)).paid()
def close(buyer: Buyer):
    buyer.orders.filter(made=1).update(state=2)
def pay():
    order, _ = Order.objects.get_or_create(pk=1)
    order.buyer.save(update_fields=["city"])
def follow(order: Order):
    order.fans.add(1)
def submit(data):
    OrderSerializer(data=data).save()
`;

Deno.test("Django's models, querysets, relations and serializers name tables and columns", async () => {
  const system = await systemOf(DJANGO);
  assert.deepEqual(factsOf(system, "table", "provides"), [
    "buyers Buyer",
    "buyers.city Buyer.city",
    "shop_order Order",
    "shop_order.buyer_id Order.buyer",
    "shop_order.made_on Stamped.made",
    "shop_order.state Order.state",
    "shop_order_fans Order.fans",
  ]);
  assert.deepEqual(factsOf(system, "table", "consumes"), [
    "buyers reads models.search",
    "buyers writes models.pay",
    "buyers.city reads models.search",
    "buyers.city writes models.pay",
    "shop_order reads OrderSet.paid",
    "shop_order reads models.search",
    "shop_order writes models.close",
    "shop_order writes models.pay",
    "shop_order writes models.submit",
    "shop_order.buyer_id reads models.search",
    "shop_order.made_on reads models.close",
    "shop_order.made_on reads models.search",
    "shop_order.state reads OrderSerializer",
    "shop_order.state reads OrderSet.paid",
    "shop_order.state writes models.close",
    "shop_order.state writes models.submit",
    "shop_order_fans writes models.follow",
  ]);
  assert.deepEqual(linked(system, "search", "calls"), ["OrderSet.paid"]);
  assert.deepEqual(linked(system, "submit", "notifies"), ["models.notify"]);
});

const ALCHEMY = `
--- app/db.py
from typing import Generic, TypeVar
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import Column, select, update
from sqlalchemy.orm import Mapped, declarative_base, relationship
from tortoise import fields, models
T = TypeVar("T")
Base = declarative_base()
db = SQLAlchemy()
class User(Base):
    __tablename__ = "users"
    name = Column("user_name")
    age: Mapped[int]
    notes = relationship("UserNote")
class Saving:
    def save(self):
        db.session.add(self)
class UserNote(Saving, db.Model):
    text = db.Column()
class Tag(models.Model):
    label = fields.CharField()
class Crud(Generic[T]):
    def __init__(self, model):
        self.model = model
    def one(self, session):
        return session.query(self.model).first()
    def drop(self, session, row):
        session.delete(row)
class Users(Crud[User]): pass
users = Users(User)
async def find(session):
    return (await session.execute(select(User).filter_by(age=1))).scalars().first()
async def remove(session):
    session.delete(await find(session))
def rename(session):
    session.execute(update(User).where(User.age > 1).values(name="x"))
def grow(session):
    session.query(User).update({User.age: 2})
def note():
    UserNote.query.get_or_404(1).save()
def generic_read(session):
    users.one(session)
def generic_write(session):
    users.drop(session, None)
def birthday(user: User):
    user.age += 1
async def tag():
    await Tag.filter(label="a").delete()
def collect(user: User):
    seen = set()
    seen.add(user)
`;

Deno.test("SQLAlchemy, Flask-SQLAlchemy, generic bases and Tortoise name tables and columns", async () => {
  const system = await systemOf(ALCHEMY);
  assert.deepEqual(factsOf(system, "table", "consumes"), [
    "tag writes db.tag",
    "tag.label reads db.tag",
    "user_note reads db.note",
    "user_note writes db.note",
    "users reads db.find",
    "users reads db.generic_read",
    "users writes db.birthday",
    "users writes db.generic_write",
    "users writes db.grow",
    "users writes db.remove",
    "users writes db.rename",
    "users.age reads db.find",
    "users.user_name writes db.rename",
  ]);
  assert.deepEqual(linked(system, "grow", "writes"), ["User", "User.age"]);
});

const SERVICES = `
--- manage.py
--- site/settings/base.py
from celery.schedules import crontab
INSTALLED_APPS = []
QUEUE = "shop:%s" % "jobs"
DATABASES = {"default": {"HOST": "db"}}
CELERY_BEAT_SCHEDULE = {"nightly": {"task": "shop.tasks.sweep", "schedule": crontab(hour=2)}}
--- shop/tasks.py
import os
import redis
from apscheduler.schedulers.background import BackgroundScheduler
from celery import Celery, shared_task
from django.conf import settings
from django.utils.translation import gettext_lazy as _
app = Celery()
store = redis.Redis()
@shared_task
def sweep(): pass
@app.task(name="mail.send")
def mail(): pass
def by_name():
    app.send_task("mail.send")
def chained():
    (sweep.s() | mail.si()).delay()
def push():
    store.lpush(settings.QUEUE, _("Queued"))
def pop():
    store.brpop(["shop:jobs"], 5)
def read():
    return os.environ["TOKEN"], settings.DATABASES["default"]["HOST"], getattr(settings, "LIMIT", 1)
BackgroundScheduler().add_job(pop, "interval", minutes=5)
--- shop/management/commands/seed.py
from django.core.management import BaseCommand
class Command(BaseCommand):
    def handle(self): pass
`;

Deno.test("Python's settings, tasks, queues, jobs, commands and translations are stated", async () => {
  const system = await systemOf(SERVICES);
  assert.deepEqual(factsOf(system, "config", "consumes"), [
    "DATABASES.default.HOST tasks.read",
    "LIMIT tasks.read",
    "QUEUE tasks.push",
    "TOKEN tasks.read",
  ]);
  assert.equal(system.facts.withKey("config", "DATABASES.default.HOST", "provides")[0]!.detail, "db");
  assert.deepEqual(linked(system, "by_name", "notifies"), ["tasks.mail"]);
  assert.deepEqual(linked(system, "chained", "notifies"), ["tasks.mail", "tasks.sweep"]);
  assert.deepEqual(linked(system, "push", "notifies"), ["tasks.pop"]);
  assert.deepEqual(system.facts.inChannel("schedule").map(({ key, detail }) => `${key} ${detail}`), [
    "nightly crontab(hour=2)",
    'pop "interval", minutes=5',
  ]);
  assert.deepEqual(factsOf(system, "hook", "provides"), ["command seed Command.handle"]);
  assert.deepEqual(factsOf(system, "text", "consumes"), ["Queued tasks.push"]);
});

Deno.test("half-written Python queries and tasks fail no framework", () =>
  assertSurvivesCuts(DJANGO, ALCHEMY, SERVICES));
