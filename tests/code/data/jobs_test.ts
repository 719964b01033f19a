import assert from "node:assert/strict";
import { javaFiles, linked, structureOf } from "../structure/support.ts";
import { keysBySymbol } from "./support.ts";

async function jobsIn(files: Record<string, string>) {
  const { facts } = await structureOf(files);
  return facts.inChannel("schedule").map(({ key, detail, certainty }) =>
    `${key}${certainty === "guessed" ? "?" : ""}: ${detail}`
  );
}

Deno.test("a scheduled method is a job only if its class is a bean", async () => {
  assert.deepEqual(
    await jobsIn(javaFiles(
      "class Off { @Scheduled(fixedRate = 1) void run() {} }",
      "class Made { @Scheduled(fixedRate = 2) void run() {} }",
      "@Component @interface Worker {}",
      `@Worker class Marked { @Scheduled(cron = "\${at:0 0 1 * * ?}") void run() {} @Scheduled(cron = "-") void never() {} }`,
      "class Config { @Bean Object made() { return new Made(); } }",
    )),
    ["Made.run: @Scheduled(fixedRate = 2)", 'Marked.run: @Scheduled(cron = "0 0 1 * * ?")'],
  );
});

Deno.test("the jobs of Quartz and XXL-JOB are found, and those that a Quartz job runs", async () => {
  assert.deepEqual(
    await jobsIn(javaFiles(
      "interface JobHandler { void execute(); }",
      "class Invoker extends QuartzJobBean { void executeInternal(Context c) { JobHandler job = find(); job.execute(); c.getClass().getMethod(name); } }",
      "@Component class Sweep implements JobHandler { public void execute() {} }",
      "class Unused implements JobHandler { public void execute() {} }",
      `@Component("billTask") class BillTask { public void close() { sum(); } public void sum() {} }`,
      `@Component class Setup {
        void plan() { JobBuilder.newJob(Invoker.class); CronScheduleBuilder.cronSchedule("0 * * * * ?"); }
        @XxlJob("sync") void run() {}
      }`,
    )),
    [
      'Invoker: Quartz job, cron "0 * * * * ?"',
      "Sweep: JobHandler job",
      "billTask.close?: job that is run by its name",
      'sync: @XxlJob("sync")',
    ],
  );
});

Deno.test("Spring's XML makes beans, schedules their methods and reads settings", async () => {
  const files = {
    "shop/beans.xml": `<beans xmlns="http://www.springframework.org/schema/beans">
      <bean id="bills" class="shop.Bills"><property name="url" value="\${bill.url}"/></bean>
      <task:scheduled-tasks><task:scheduled ref="mails" method="send" fixed-rate="5"/></task:scheduled-tasks>
      <bean id="closing" class="org.springframework.scheduling.quartz.MethodInvokingJobDetailFactoryBean">
        <property name="targetObject"><ref bean="bills"/></property><property name="targetMethod"><value>close</value></property>
      </bean>
      <bean class="a.CronTriggerFactoryBean" p:jobDetail-ref="closing" p:cronExpression="0 0 * * * ?"/>
    </beans>`,
    ...javaFiles(
      "class Bills { void close() {} @Scheduled(fixedRate = 1) void poll() {} }",
      "@Service class Mails { void send() {} }",
    ),
  };
  assert.deepEqual(await jobsIn(files), [
    'Bills.close: Quartz job, cron "0 0 * * * ?"',
    "Bills.poll: @Scheduled(fixedRate = 1)",
    'Mails.send: <task:scheduled fixed-rate="5">',
  ]);
  assert.deepEqual(Object.values(keysBySymbol(await structureOf(files), "config")), ["bill.url"]);
});

Deno.test("hooks are listed, and a method calls the advice that picks it", async () => {
  const structure = await structureOf(javaFiles(
    "@interface Audited {}",
    "interface Bills { void pay(); }",
    "class RealBills implements Bills { public void pay() {} @Audited void drop() {} @Before void setUp() {} }",
    `@Aspect class Audit {
      @Pointcut("execution(* shop.Bills.p*(..))") void paying() {}
      @Around("@annotation(mark) || paying()") void log(Audited mark) {}
      @After("execution(* shop..*(..)) && !@annotation(shop.Audited)") void time() {}
    }`,
    "class Boot implements ApplicationRunner { public void run() {} @EventListener void up(ApplicationReadyEvent e) {} }",
  ));
  assert.deepEqual(keysBySymbol(structure, "hook", "provides"), {
    "Audit.log": "@Around",
    "Audit.time": "@After",
    "Boot.run": "ApplicationRunner",
    "Boot.up": "ApplicationReadyEvent",
  });
  const advised = ["pay", "drop", "setUp"].map((name) => linked(structure, `RealBills.${name}`, "calls"));
  assert.deepEqual(advised, [["Audit.log"], ["Audit.log"], []]);
});

Deno.test("each scheduler's jobs are found by its own base or annotation", async () => {
  assert.deepEqual(
    await jobsIn(javaFiles(
      `@JobHandler("old") class A extends IJobHandler { void execute() {} }`,
      "class B implements SimpleJob { void execute() {} }",
      "class C implements BasicProcessor { void process() {} }",
      `@Component @JobExecutor(name = "snail") class D { void jobExecute() {} }`,
      "class E { void poll() {} void start() { pool.scheduleAtFixedRate(this::poll, 0, 5); } }",
    )),
    [
      "B: ElasticJob job",
      "C: PowerJob job",
      "E.poll: scheduleAtFixedRate(0, 5)",
      "old: XXL-JOB job",
      'snail: @JobExecutor("snail")',
    ],
  );
});
