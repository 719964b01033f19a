import type { Framework } from "../framework.ts";
import { springApplications } from "./applications.ts";
import { aspects } from "./aspects.ts";
import { declaredClients } from "./declared_clients.ts";
import { ktor, routerFunctions } from "./functional_routes.ts";
import { httpCalls } from "./http_calls.ts";
import { jaxRs } from "./jax_rs.ts";
import { jms } from "./jms.ts";
import { elasticJob, powerJob, snailJob, xxlJob } from "./job_schedulers.ts";
import { jooq } from "./jooq.ts";
import { jpa } from "./jpa.ts";
import { kafka } from "./kafka.ts";
import { mapStruct } from "./mapstruct.ts";
import { messageBundles } from "./message_bundles.ts";
import { mybatis } from "./mybatis.ts";
import { mybatisPlus } from "./mybatis_plus.ts";
import { ownJobs } from "./own_jobs.ts";
import { ownMessageBuses } from "./own_message_buses.ts";
import { quartz } from "./quartz.ts";
import { querydsl } from "./querydsl.ts";
import { rabbitmq } from "./rabbitmq.ts";
import { redisMessages } from "./redis_messages.ts";
import { dubbo, jvmGrpc } from "./remote_calls.ts";
import { rocketmq } from "./rocketmq.ts";
import { servlets } from "./servlets.ts";
import { springBeans } from "./spring_beans.ts";
import { springCloudStream } from "./spring_cloud_stream.ts";
import { springEvents } from "./spring_events.ts";
import { springHooks } from "./spring_hooks.ts";
import { springMvc } from "./spring_mvc.ts";
import { springScheduling } from "./spring_scheduling.ts";
import { springSettings } from "./spring_settings.ts";
import { springXml } from "./spring_xml.ts";
import { tkMybatis } from "./tk_mybatis.ts";

export const JVM_FRAMEWORKS: readonly Framework[] = [
  springApplications,
  springBeans,
  springMvc,
  routerFunctions,
  jaxRs,
  servlets,
  ktor,
  declaredClients,
  httpCalls,
  dubbo,
  jvmGrpc,
  mapStruct,

  // Data and messages
  jpa,
  querydsl,
  jooq,
  mybatisPlus,
  tkMybatis,
  mybatis,
  springSettings,
  messageBundles,
  springXml,
  springEvents,
  kafka,
  rabbitmq,
  rocketmq,
  jms,
  redisMessages,
  springCloudStream,
  ownMessageBuses,
  springScheduling,
  quartz,
  xxlJob,
  elasticJob,
  powerJob,
  snailJob,
  ownJobs,
  springHooks,
  aspects,
];
