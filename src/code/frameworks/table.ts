import type { Framework } from "./framework.ts";
import { mybatis } from "./jvm/mybatis.ts";
import { springEvents } from "./jvm/spring_events.ts";
import { springMvc } from "./jvm/spring_mvc.ts";
import { springTriggers } from "./jvm/spring_triggers.ts";
import { scriptRequests } from "./script/requests.ts";
import { sqlSchema } from "./sql_schema.ts";

/** They run in this order, and each may read the facts of those before it. */
export const FRAMEWORKS: readonly Framework[] = [
  // Settings and schemas
  sqlSchema,

  // Java and Kotlin
  springMvc,

  // Data and messages on the JVM
  mybatis,
  springEvents,
  springTriggers,

  // Go

  // Python

  // C#

  // PHP

  // Scripts and templates
  scriptRequests,
];
