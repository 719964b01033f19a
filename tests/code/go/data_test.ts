import assert from "node:assert/strict";
import { factsOf, linked } from "../structure/support.ts";
import { assertSurvivesCuts, goSystem } from "./support.ts";

const GORM = `
--- main.go
package main
import "gorm.io/gorm"
var db *gorm.DB
type Base struct{ ID int }
type Category struct { Base; OwnerIDs string; Title string \`gorm:"column:name"\`; Tags []Tag \`gorm:"many2many:category_tags"\`; Temp int \`gorm:"-"\` }
type Tag struct{ Label string }
func (Tag) TableName() string { return "t_tag" }
type Row struct{ Name string }
type Repo[T any] struct{}
func (Repo[T]) Add(row *T) { db.Create(row) }
func rename(all bool) {
	q := db.Model(&Category{})
	if !all { q = q.Where("id = ?", 1) }
	changes := map[string]any{}
	changes["name"] = "x"
	q.Updates(changes)
}
func find() { var found []Category; db.Where(&Category{Title: "x"}).Preload("Tags").Find(&found) }
func joined() { var rows []Row; db.Table("categories c").Joins("join t_tag t on t.label = c.name").Scan(&rows) }
func generic(tags Repo[Tag]) { tags.Add(nil) }
func remove(row any) { db.Transaction(func(tx *gorm.DB) error { return tx.Delete(row).Error }) }
func passed() { remove(&Tag{}) }
func relate(c *Category) { db.Model(c).Association("Tags").Clear() }
`;

Deno.test("GORM's models and chains name their tables and columns without DDL", async () => {
  const system = await goSystem(GORM);
  assert.deepEqual(factsOf(system, "table", "provides"), [
    "categories Category",
    "categories.id Base.ID",
    "categories.name Category.Title",
    "categories.owner_ids Category.OwnerIDs",
    "t_tag Tag",
    "t_tag.label Tag.Label",
  ]);
  assert.deepEqual(factsOf(system, "table", "consumes"), [
    "categories reads main.find",
    "categories reads main.joined",
    "categories writes main.rename",
    "categories.id reads main.rename",
    "categories.name reads main.find",
    "categories.name reads main.joined",
    "categories.name writes main.rename",
    "category_tags reads main.find",
    "category_tags writes main.relate",
    "t_tag reads main.find",
    "t_tag reads main.joined",
    "t_tag reads main.relate",
    "t_tag writes main.generic",
    "t_tag writes main.passed",
    "t_tag.label reads main.joined",
  ]);
  assert.deepEqual(linked(system, "find", "writes"), [], "a struct that is a condition");
});

const GENERATED = `
--- dao/internal/user.go
package internal
import ("context"; "github.com/gogf/gf/v2/database/gdb"; "github.com/gogf/gf/v2/frame/g")
type UserDao struct { table string; columns UserColumns }
type UserColumns struct { Id string; Nick string }
var userColumns = UserColumns{Id: "id", Nick: "nick_name"}
func NewUserDao() *UserDao { return &UserDao{table: "sys_user", columns: userColumns} }
func (dao *UserDao) Columns() UserColumns { return dao.columns }
func (dao *UserDao) Ctx(ctx context.Context) *gdb.Model { return g.DB().Model(dao.table).Safe().Ctx(ctx) }
--- dao/user.go
package dao
import "shop/dao/internal"
type internalUserDao = *internal.UserDao
type userDao struct{ internalUserDao }
var User = userDao{internal.NewUserDao()}
--- entity/user.go
package entity
type User struct { Id int \`orm:"id"\`; Nick string \`orm:"nick_name"\` }
--- query/books.gen.go
package query
import ("gorm.io/gen"; "gorm.io/gen/field")
type Book struct{ Title string }
type book struct { bookDo; Title field.String }
type bookDo struct{ gen.DO }
func (b bookDo) Where(conds ...gen.Condition) *bookDo { return nil }
func (b bookDo) First() (*Book, error) { return nil, nil }
var Books book
--- main.go
package main
import ("context"; "shop/dao"; "shop/query"; "github.com/gogf/gf/v2/frame/g"; "xorm.io/xorm")
func frame(ctx context.Context) { dao.User.Ctx(ctx).Where(dao.User.Columns().Id, 1).Data(g.Map{dao.User.Columns().Nick: "x"}).Update() }
func named() { g.Model("sys_log").Where("level", 1).All() }
func gen() { b := query.Books; b.Where().Update(b.Title, "x") }
type UserNote struct { Text string \`xorm:"varchar(20) notnull 'body'"\` }
func withXorm(engine *xorm.Engine) { engine.ID(1).Cols("body").Update(&UserNote{}) }
`;

Deno.test("GoFrame's DAOs, GORM Gen and xorm state what they read and write", async () => {
  assert.deepEqual(factsOf(await goSystem(GENERATED), "table", "consumes"), [
    "books writes main.gen",
    "books.title writes main.gen",
    "sys_log reads main.named",
    "sys_log.level reads main.named",
    "sys_user writes main.frame",
    "sys_user.id reads main.frame",
    "sys_user.nick_name writes main.frame",
    "user_note writes main.withXorm",
    "user_note.body writes main.withXorm",
  ]);
});

Deno.test("a go-zero model's callers read and write its table, through its interface", async () => {
  const system = await goSystem(`
--- model.go
package model
import ("fmt"; "github.com/zeromicro/go-zero/core/stores/sqlx")
type Room struct { Id int \`db:"id"\`; Name string \`db:"title"\` }
type RoomModel interface { Insert(data *Room) error; FindOneByName(name string) }
type rooms struct { conn sqlx.SqlConn; table string }
func newRooms() RoomModel { return &rooms{table: "room"} }
func (m *rooms) Insert(data *Room) error { return m.conn.Exec(fmt.Sprintf("insert into %s values (?)", m.table), data.Name) }
func (m *rooms) FindOneByName(name string) {}
func add(m RoomModel) { m.Insert(nil) }
func find(m RoomModel) { m.FindOneByName("a") }
`);
  assert.deepEqual(factsOf(system, "table", "consumes"), [
    "room reads model.find",
    "room writes model.add",
    "room writes rooms.Insert",
    "room.title reads model.find",
    "room.title writes rooms.Insert",
  ]);
});

Deno.test("Ent's builders and predicates name tables and columns", async () => {
  const banner = "// Code generated by ent, DO NOT EDIT.";
  const system = await goSystem(`
--- ent/pet/pet.go
${banner}
package pet
const ( FieldID = "id"; FieldName = "name"; Table = "pets" )
func NameEQ(v string) {}
--- ent/client.go
${banner}
package ent
import "entgo.io/ent"
type PetClient struct{}
type PetUpdate struct{}
func (c *PetClient) Update() *PetUpdate { return nil }
func (c *PetClient) Query() {}
func (u *PetUpdate) SetName(s string) *PetUpdate { return u }
--- main.go
package main
import ("shop/ent"; "shop/ent/pet")
func rename(pets *ent.PetClient) { pets.Update().SetName("x") }
func find(pets *ent.PetClient) { pets.Query(); pet.NameEQ("x") }
`);
  assert.deepEqual(factsOf(system, "table", "consumes"), [
    "pets reads main.find",
    "pets writes main.rename",
    "pets.name reads main.find",
    "pets.name writes main.rename",
  ]);
});

const SERVICES = `
--- etc/app.yaml
queue:
  topic: paid
--- main.go
package main
import (
	"context"; "os"
	"github.com/spf13/viper"; "github.com/spf13/cobra"; "github.com/robfig/cron/v3"; "github.com/hibiken/asynq"
	"github.com/segmentio/kafka-go"; "github.com/nsqio/go-nsq"; amqp "github.com/rabbitmq/amqp091-go"
)
type Db struct{ Host string \`yaml:"host"\` }
type Config struct { Main Db \`yaml:"main"\`; Copy Db \`yaml:"copy"\`; Queue struct{ Topic string } }
var config Config
func load() { viper.Unmarshal(&config) }
func env(name string) string { return os.Getenv(name) }
func read() { _ = config.Copy.Host; viper.Sub("log").GetString("level"); env("PORT") }
type Producer struct{ writer *kafka.Writer }
func newProducer() *Producer { return &Producer{writer: &kafka.Writer{Topic: config.Queue.Topic}} }
func (p *Producer) Send(ctx context.Context) { p.writer.WriteMessages(ctx) }
func listen(ctx context.Context) { kafka.NewReader(kafka.ReaderConfig{Topic: "paid"}).ReadMessage(ctx) }
type Mailer struct{}
func (Mailer) HandleMessage(m *nsq.Message) error { return nil }
func withNsq(p *nsq.Producer) { c, _ := nsq.NewConsumer("mail", "a", nil); c.AddHandler(Mailer{}); p.Publish("mail", nil) }
func declare(ch *amqp.Channel) { q, _ := ch.QueueDeclare("refunds"); ch.QueueBind(q.Name, "order.refund", "shop"); ch.Consume(q.Name) }
func refund(ch *amqp.Channel) { ch.Publish("shop", "order.refund", false, false, amqp.Publishing{}) }
func sweep() {}
func tasks() { asynq.NewServeMux().HandleFunc("sweep", sweep); cron.New().AddFunc("@daily", sweep) }
func enqueue() { asynq.NewTask("sweep", nil) }
var migrate = &cobra.Command{Use: "migrate [to]", RunE: func(c *cobra.Command, args []string) error { return nil }}
`;

Deno.test("Go's settings, queues, jobs and commands are stated", async () => {
  const system = await goSystem(SERVICES);
  assert.deepEqual(factsOf(system, "config", "consumes").filter((fact) => fact.includes(" main.")), [
    "PORT main.read",
    "Queue.Topic main.newProducer",
    "copy.host main.read",
    "log.level main.read",
  ]);
  assert.deepEqual(linked(system, "Send", "notifies"), ["main.listen"]);
  assert.deepEqual(linked(system, "withNsq", "notifies"), ["Mailer.HandleMessage"]);
  assert.deepEqual(linked(system, "refund", "notifies"), ["main.declare"]);
  assert.deepEqual(linked(system, "enqueue", "notifies"), ["main.sweep"]);
  assert.deepEqual(system.facts.inChannel("schedule").map(({ key, detail }) => `${key} ${detail}`), ["sweep @daily"]);
  assert.deepEqual(factsOf(system, "hook", "provides"), ["command migrate main.migrate"]);
});

Deno.test("half-written Go queries and queues fail no framework", () =>
  assertSurvivesCuts(...[GORM, GENERATED, SERVICES].map((text) => `--- go.mod\nmodule shop\n${text}`)));
