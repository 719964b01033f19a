import type { Framework } from "../framework.ts";
import { phpAttributeRoutes } from "./attribute_routes.ts";
import { phpCommands } from "./commands.ts";
import { phpHttpClients } from "./http_clients.ts";
import { laravelRoutes } from "./laravel_routes.ts";
import { phpMessaging } from "./messaging.ts";
import { phpOrms } from "./orm.ts";
import { phpSettings } from "./settings.ts";
import { thinkPhpRoutes } from "./thinkphp_routes.ts";

export const PHP_FRAMEWORKS: readonly Framework[] = [
  laravelRoutes,
  thinkPhpRoutes,
  phpAttributeRoutes,
  phpSettings,
  phpOrms,
  phpMessaging,
  phpCommands,
  phpHttpClients,
];
