import { settingsFiles } from "./data/settings_files.ts";
import { sqlFiles } from "./data/sql_files.ts";
import { sqlInStrings } from "./data/sql_in_strings.ts";
import { sqlSchema } from "./data/sql_schema.ts";
import { dotnetConfiguration } from "./dotnet/configuration.ts";
import { aspNetControllers } from "./dotnet/controllers.ts";
import { dynamicApis } from "./dotnet/dynamic_apis.ts";
import { dotnetGrpc } from "./dotnet/grpc.ts";
import { dotnetHttpClients } from "./dotnet/http_clients.ts";
import { dotnetJobs } from "./dotnet/jobs.ts";
import { dotnetMessaging } from "./dotnet/messaging.ts";
import { minimalApis } from "./dotnet/minimal_apis.ts";
import { dotnetOrms } from "./dotnet/orm.ts";
import { razorPages } from "./dotnet/razor_pages.ts";
import type { Framework } from "./framework.ts";
import { ent } from "./go/ent.ts";
import { goZero } from "./go/go_zero.ts";
import { goFrame } from "./go/goframe.ts";
import { gorm } from "./go/gorm.ts";
import { goGrpc } from "./go/grpc.ts";
import { goMessages } from "./go/messages.ts";
import { goRequests } from "./go/requests.ts";
import { goRoutes } from "./go/routes.ts";
import { goSettings } from "./go/settings.ts";
import { goTableModels } from "./go/table_models.ts";
import { goTriggers } from "./go/triggers.ts";
import { springApplications } from "./jvm/applications.ts";
import { aspects } from "./jvm/aspects.ts";
import { declaredClients } from "./jvm/declared_clients.ts";
import { ktor, routerFunctions } from "./jvm/functional_routes.ts";
import { httpCalls } from "./jvm/http_calls.ts";
import { jaxRs } from "./jvm/jax_rs.ts";
import { jms } from "./jvm/jms.ts";
import { elasticJob, powerJob, snailJob, xxlJob } from "./jvm/job_schedulers.ts";
import { jooq } from "./jvm/jooq.ts";
import { jpa } from "./jvm/jpa.ts";
import { kafka } from "./jvm/kafka.ts";
import { mapStruct } from "./jvm/mapstruct.ts";
import { messageBundles } from "./jvm/message_bundles.ts";
import { mybatis } from "./jvm/mybatis.ts";
import { mybatisPlus } from "./jvm/mybatis_plus.ts";
import { ownJobs } from "./jvm/own_jobs.ts";
import { ownMessageBuses } from "./jvm/own_message_buses.ts";
import { quartz } from "./jvm/quartz.ts";
import { querydsl } from "./jvm/querydsl.ts";
import { rabbitmq } from "./jvm/rabbitmq.ts";
import { redisMessages } from "./jvm/redis_messages.ts";
import { dubbo, jvmGrpc } from "./jvm/remote_calls.ts";
import { rocketmq } from "./jvm/rocketmq.ts";
import { servlets } from "./jvm/servlets.ts";
import { springBeans } from "./jvm/spring_beans.ts";
import { springCloudStream } from "./jvm/spring_cloud_stream.ts";
import { springEvents } from "./jvm/spring_events.ts";
import { springHooks } from "./jvm/spring_hooks.ts";
import { springMvc } from "./jvm/spring_mvc.ts";
import { springScheduling } from "./jvm/spring_scheduling.ts";
import { springSettings } from "./jvm/spring_settings.ts";
import { springXml } from "./jvm/spring_xml.ts";
import { tkMybatis } from "./jvm/tk_mybatis.ts";
import { phpAttributeRoutes } from "./php/attribute_routes.ts";
import { phpCommands } from "./php/commands.ts";
import { bladeUrls, phpHttpClients } from "./php/http_clients.ts";
import { laravelRoutes } from "./php/laravel_routes.ts";
import { phpMessaging } from "./php/messaging.ts";
import { phpOrms } from "./php/orm.ts";
import { phpSettings } from "./php/settings.ts";
import { thinkPhpRoutes } from "./php/thinkphp_routes.ts";
import { pythonGrpc, pythonRequests } from "./python/clients.ts";
import { djangoUrls } from "./python/django_urls.ts";
import { pythonHooks } from "./python/hooks.ts";
import { pythonMessages } from "./python/messages.ts";
import { pythonOrm } from "./python/orm.ts";
import { pythonRoutes } from "./python/routes.ts";
import { pythonSettings } from "./python/settings.ts";
import { pythonTasks } from "./python/tasks.ts";
import { tornado } from "./python/tornado.ts";
import { scriptConfiguration } from "./script/configuration.ts";
import { egg } from "./script/egg.ts";
import { express } from "./script/express.ts";
import { miniPrograms, next, nuxt } from "./script/file_routes.ts";
import { nest } from "./script/nest.ts";
import { scriptOrms } from "./script/orm.ts";
import { scriptRequests } from "./script/requests.ts";
import { routers } from "./script/routers.ts";
import { stores } from "./script/stores.ts";
import { templates } from "./script/templates.ts";
import { translations } from "./script/translations.ts";

/** They run in this order, and each may read the facts of those before it. */
export const FRAMEWORKS: readonly Framework[] = [
  // Settings and schemas
  settingsFiles,
  sqlSchema,

  // Java and Kotlin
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

  // Data and messages on the JVM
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

  // Go
  goSettings,
  goGrpc,
  goRoutes,
  goFrame,
  goZero,
  gorm,
  goTableModels,
  ent,
  goMessages,
  goTriggers,
  goRequests,

  // Python
  pythonSettings,
  djangoUrls,
  pythonRoutes,
  tornado,
  pythonTasks,
  pythonMessages,
  pythonOrm,
  pythonHooks,
  pythonRequests,
  pythonGrpc,

  // C#
  aspNetControllers,
  dynamicApis,
  minimalApis,
  razorPages,
  dotnetHttpClients,
  dotnetGrpc,
  dotnetOrms,
  dotnetConfiguration,
  dotnetMessaging,
  dotnetJobs,

  // PHP
  laravelRoutes,
  thinkPhpRoutes,
  phpAttributeRoutes,
  phpSettings,
  phpOrms,
  phpMessaging,
  phpCommands,
  phpHttpClients,

  // Scripts and templates
  scriptConfiguration,
  translations,
  stores,
  express,
  egg,
  nest,
  next,
  nuxt,
  scriptOrms,
  routers,
  miniPrograms,
  // These read the routes of every language.
  templates,
  scriptRequests,
  bladeUrls,

  // Last, since they read every language's entities
  sqlInStrings,
  sqlFiles,
];
