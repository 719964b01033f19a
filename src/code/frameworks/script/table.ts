import type { Framework } from "../framework.ts";
import { scriptConfiguration } from "./configuration.ts";
import { egg } from "./egg.ts";
import { express } from "./express.ts";
import { miniPrograms, next, nuxt } from "./file_routes.ts";
import { nest } from "./nest.ts";
import { scriptOrms } from "./orm.ts";
import { routers } from "./routers.ts";
import { stores } from "./stores.ts";
import { includedTemplates } from "./templates.ts";
import { translations } from "./translations.ts";

export const SCRIPT_FRAMEWORKS: readonly Framework[] = [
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
  includedTemplates,
];
